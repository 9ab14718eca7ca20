<?xml version="1.0" encoding="UTF-8"?>
<platform version="1" rates="measured">
  <component name="cpu" kind="cpu" model="Intel(R) Xeon(R) Processor" driver="native">
    <cores count="16"/>
    <caches core-bytes="2097152" shared-bytes="314572800"/>
    <memory bytes="135128387584" bytes-per-second="1.07e+11" thread-bytes-per-second="1.21e+10"/>
    <operations-per-second integer="5.85e+09" float="5.35e+09" double="5.13e+09" slow="2.59e+08" serial="8.21e+08"/>
    <accesses-per-second gather="2.39e+09" atomic="2.83e+08"/>
    <seconds launch="8.72e-07" round-trip="1.34e-06" start="0.000125"/>
  </component>
  <component name="cl0" kind="gpu" model="NVIDIA H100 80GB HBM3" driver="580.178.04">
    <cores count="132"/>
    <caches core-bytes="49152" shared-bytes="4325376"/>
    <memory bytes="85017493504" bytes-per-second="2.99e+12" thread-bytes-per-second="3.45e+08"/>
    <operations-per-second integer="3.3e+13" float="3.28e+13" double="1.66e+13" slow="1.78e+12" serial="4.86e+08"/>
    <accesses-per-second gather="7.84e+11" atomic="6.79e+10"/>
    <seconds launch="4.01e-06" round-trip="9.32e-06" start="0.352"/>
  </component>
  <component name="cl1" kind="cpu" model="cpu-skylake-avx512-Intel(R) Xeon(R) Processor" driver="5.0+debian">
    <cores count="16"/>
    <caches core-bytes="2097152" shared-bytes="314572800"/>
    <memory bytes="132980903936" bytes-per-second="2.08e+11" thread-bytes-per-second="2.28e+10"/>
    <operations-per-second integer="3.03e+11" float="1.01e+11" double="9.47e+10" slow="3.8e+10" serial="8.2e+08"/>
    <accesses-per-second gather="4.52e+10" atomic="1.9e+08"/>
    <seconds launch="2.99e-05" round-trip="4.17e-05" start="0.215"/>
  </component>
  <link from="cpu" to="cl0">
    <up latency-seconds="2.59e-06" bytes-per-second="5.54e+10"/>
    <down latency-seconds="2.45e-06" bytes-per-second="5.55e+10"/>
    <duplex bytes-per-second="5.01e+10"/>
  </link>
  <link from="cpu" to="cl1">
    <up latency-seconds="1.12e-05" bytes-per-second="1.21e+10"/>
    <down latency-seconds="1.18e-05" bytes-per-second="1.22e+10"/>
    <duplex bytes-per-second="1.2e+10"/>
  </link>
</platform>
