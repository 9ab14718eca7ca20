<?xml version="1.0" encoding="UTF-8"?>
<!-- A machine that is made up for the tests. -->
<platform version="1" rates="guessed">
  <component name="cpu" kind="cpu" model="Tea &amp; &lt;Cake&gt;" driver="native">
    <cores count="6"/>
    <caches core-bytes="524288" shared-bytes="33554432"/>
    <memory bytes="17179869184" bytes-per-second="4e10" thread-bytes-per-second="1.1e10"/>
    <operations-per-second integer="7e9" float="6e9" double="5e9" slow="4e8" serial="9e8"/>
    <accesses-per-second gather="3e9" atomic="2e9"/>
    <seconds launch="5e-7" round-trip="2e-6" start="0.0003"/>
  </component>
  <fan speed="high"/>
  <component name="cl0" kind="gpu" model="Kettle" driver="1.2" colour="green">
    <cores count="40"/>
    <caches core-bytes="49152" shared-bytes="4194304"/>
    <memory bytes="8589934592" bytes-per-second="3e11" thread-bytes-per-second="1e8"/>
    <operations-per-second integer="2e12" float="4e12" double="1e11" slow="2e11" serial="4e8"/>
    <accesses-per-second gather="1.5e11" atomic="2.5e10"/>
    <seconds launch="3e-6" round-trip="9e-6" start="0.75"/>
    <unknown><cores count="1"/></unknown>
  </component>
  <link from="cpu" to="cl0">
    <up latency-seconds="4e-6" bytes-per-second="1.2e10"/>
    <down latency-seconds="5e-6" bytes-per-second="1.3e10"/>
    <duplex bytes-per-second="1e10"/>
  </link>
</platform>
