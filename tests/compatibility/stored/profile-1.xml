<?xml version="1.0" encoding="UTF-8"?>
<profile version="1">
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
  <split shares="cpu=100"/>
  <split shares="cpu=90,cl0=10"/>
  <split shares="cpu=80,cl0=20"/>
  <split shares="cpu=70,cl0=30"/>
  <split shares="cpu=60,cl0=40"/>
  <split shares="cpu=50,cl0=50"/>
  <split shares="cpu=40,cl0=60"/>
  <split shares="cpu=30,cl0=70"/>
  <split shares="cpu=20,cl0=80"/>
  <split shares="cpu=10,cl0=90"/>
  <split shares="cl0=100"/>
  <case program="black_scholes" size="500">
    <counts operations="95500" integer_operations="14038.5" float_operations="57491" slow_operations="2502.1" vector_operations="95500" instructions="5968.75" loads="1499.35" stores="1002.75" serial_operations="191" work_items="500" kernels="1" launches="1" split_bytes_up="6000" split_bytes_down="4000" touched_bytes="10000"/>
    <seconds>3.02473e-06 2.16057e-05 2.13863e-05 2.16765e-05 2.17168e-05 2.15867e-05 2.18331e-05 2.18861e-05 2.19617e-05 2.17733e-05 2.19263e-05</seconds>
  </case>
  <case program="black_scholes" size="64960">
    <counts operations="1.24074e+07" integer_operations="1.82388e+06" float_operations="7.46923e+06" slow_operations="325073" vector_operations="1.24074e+07" instructions="775460" loads="194796" stores="130277" serial_operations="191" work_items="64960" kernels="1" launches="1" split_bytes_up="779520" split_bytes_down="519680" touched_bytes="1.2992e+06"/>
    <seconds>1.69303e-05 1.96783e-05 2.10879e-05 2.15753e-05 2.19504e-05 2.14632e-05 2.17905e-05 2.1938e-05 2.18718e-05 2.19117e-05 2.21379e-05</seconds>
  </case>
  <case program="black_scholes" size="2500000">
    <counts operations="4.775e+08" integer_operations="7.01925e+07" float_operations="2.87455e+08" slow_operations="1.25105e+07" vector_operations="4.775e+08" instructions="2.98438e+07" loads="7.49675e+06" stores="5.01375e+06" serial_operations="191" work_items="2.5e+06" kernels="1" launches="1" split_bytes_up="3e+07" split_bytes_down="2e+07" touched_bytes="5e+07"/>
    <seconds>0.000642696 0.000617319 0.000546203 0.000491116 0.000457789 0.000385977 0.000359805 0.000406552 0.000463466 0.000516303 0.000575559</seconds>
  </case>
  <case program="mandelbrot" size="8x8">
    <counts operations="89864" integer_operations="25611.2" float_operations="57602.8" vector_operations="89864" instructions="5616.5" loads="127.607" stores="63.9832" branches="6398.32" divergent_branches="6398.32" loops="63.9832" unknown_loops="63.9832" unknown_operations="89594.4" serial_operations="1404.12" work_items="64" kernels="1" launches="1" split_bytes_up="512" split_bytes_down="128" touched_bytes="640"/>
    <seconds>9.23443e-06 2.1775e-05 2.14629e-05 2.13504e-05 2.13627e-05 2.14317e-05 2.15974e-05 2.13733e-05 2.11887e-05 2.16495e-05 2.16661e-05</seconds>
  </case>
  <case program="mandelbrot" size="109x109">
    <counts operations="1.6681e+07" integer_operations="4.75409e+06" float_operations="1.06925e+07" vector_operations="1.6681e+07" instructions="1.04256e+06" loads="23687.1" stores="11876.9" branches="1.18769e+06" divergent_branches="1.18769e+06" loops="11876.9" unknown_loops="11876.9" unknown_operations="1.6631e+07" serial_operations="1404.01" work_items="11881" kernels="1" launches="1" split_bytes_up="95048" split_bytes_down="23762" touched_bytes="118810"/>
    <seconds>8.14101e-05 8.35395e-05 7.43157e-05 6.43514e-05 5.49374e-05 4.828e-05 3.73289e-05 2.87988e-05 2.01661e-05 2.0051e-05 2.00417e-05</seconds>
  </case>
  <case program="mandelbrot" size="768x768">
    <counts operations="8.28114e+08" integer_operations="2.36012e+08" float_operations="5.30821e+08" vector_operations="8.28114e+08" instructions="5.17571e+07" loads="1.17592e+06" stores="589617" branches="5.89617e+07" divergent_branches="5.89617e+07" loops="589617" unknown_loops="589617" unknown_operations="8.25629e+08" serial_operations="1404" work_items="589824" kernels="1" launches="1" split_bytes_up="4.71859e+06" split_bytes_down="1.17965e+06" touched_bytes="5.89824e+06"/>
    <seconds>0.00303595 0.00361015 0.00334996 0.00276118 0.00226233 0.00161918 0.0012998 0.00109712 0.000806773 0.000430945 8.96956e-05</seconds>
  </case>
  <case program="sobel_filter" size="16x16">
    <counts operations="39184" integer_operations="17397.7" float_operations="2049.32" slow_operations="1022.7" vector_operations="39184" instructions="2449" loads="8189.46" stores="1022.7" serial_operations="153.062" work_items="256" kernels="1" launches="1" split_bytes_up="1024" split_bytes_down="1024" touched_bytes="2048"/>
    <seconds>5.71662e-06 2.25845e-05 2.15128e-05 2.16359e-05 2.19154e-05 2.21408e-05 2.20007e-05 2.22985e-05 2.199e-05 2.19295e-05 2.17543e-05</seconds>
  </case>
  <case program="sobel_filter" size="304x304">
    <counts operations="1.414e+07" integer_operations="6.27814e+06" float_operations="739519" slow_operations="369053" vector_operations="1.414e+07" instructions="883747" loads="2.95525e+06" stores="369053" serial_operations="153.003" work_items="92416" kernels="1" launches="1" split_bytes_up="369664" split_bytes_down="369664" touched_bytes="739328"/>
    <seconds>9.25706e-06 1.92958e-05 2.06805e-05 2.1547e-05 2.16567e-05 2.15438e-05 2.12681e-05 2.14223e-05 2.181e-05 2.20246e-05 2.18278e-05</seconds>
  </case>
  <case program="sobel_filter" size="2800x2800">
    <counts operations="1.19952e+09" integer_operations="5.32588e+08" float_operations="6.2735e+07" slow_operations="3.13075e+07" vector_operations="1.19952e+09" instructions="7.49702e+07" loads="2.507e+08" stores="3.13075e+07" serial_operations="153" work_items="7.84e+06" kernels="1" launches="1" split_bytes_up="3.136e+07" split_bytes_down="3.136e+07" touched_bytes="6.272e+07"/>
    <seconds>0.000572299 0.000633788 0.000569417 0.000521602 0.000460218 0.000380724 0.000396642 0.0004464 0.000505123 0.000565326 0.000622883</seconds>
  </case>
  <case program="vector_add" size="207176">
    <counts operations="1.03588e+06" float_operations="207176" vector_operations="1.03588e+06" instructions="64742.5" loads="414352" stores="207176" serial_operations="5" work_items="207176" kernels="1" launches="1" split_bytes_up="1.65741e+06" split_bytes_down="828704" touched_bytes="2.48611e+06"/>
    <seconds>6.34714e-06 2.1699e-05 2.21154e-05 2.20517e-05 2.24441e-05 2.27862e-05 2.31076e-05 2.50889e-05 2.81339e-05 3.11262e-05 3.42424e-05</seconds>
  </case>
  <case program="vector_add" size="4000000">
    <counts operations="2e+07" float_operations="4e+06" vector_operations="2e+07" instructions="1.25e+06" loads="8e+06" stores="4e+06" serial_operations="5" work_items="4e+06" kernels="1" launches="1" split_bytes_up="3.2e+07" split_bytes_down="1.6e+07" touched_bytes="4.8e+07"/>
    <seconds>0.000149483 0.000185326 0.000161485 0.000185761 0.000250702 0.000302516 0.000364402 0.000425767 0.000481712 0.000547843 0.000601528</seconds>
  </case>
  <case program="vector_add" size="4000">
    <counts operations="20000" float_operations="4000" vector_operations="20000" instructions="1250" loads="8000" stores="4000" serial_operations="5" work_items="4000" kernels="1" launches="1" split_bytes_up="32000" split_bytes_down="16000" touched_bytes="48000"/>
    <seconds>1.77083e-06 2.27738e-05 2.3319e-05 2.29688e-05 2.29706e-05 2.29219e-05 2.32817e-05 2.32189e-05 2.30875e-05 2.39937e-05 2.45062e-05</seconds>
  </case>
</profile>
