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
  <case program="black_scholes" size="19240">
    <counts operations="3.67484e+06" integer_operations="540201" float_operations="2.21225e+06" slow_operations="96280.8" vector_operations="3.67484e+06" instructions="229678" loads="57695" stores="38585.8" serial_operations="191" work_items="19240" kernels="1" launches="1" split_bytes_up="230880" split_bytes_down="153920" touched_bytes="384800"/>
    <seconds>5.37634e-06 1.90198e-05 1.78244e-05 1.89987e-05 1.98914e-05 2.00492e-05 2.03928e-05 2.06338e-05 2.05136e-05 2.06392e-05 2.04861e-05</seconds>
  </case>
  <case program="black_scholes" size="740488">
    <counts operations="1.41433e+08" integer_operations="2.07907e+07" float_operations="8.51428e+07" slow_operations="3.70555e+06" vector_operations="1.41433e+08" instructions="8.83958e+06" loads="2.2205e+06" stores="1.48505e+06" serial_operations="191" work_items="740488" kernels="1" launches="1" split_bytes_up="8.88586e+06" split_bytes_down="5.9239e+06" touched_bytes="1.48098e+07"/>
    <seconds>0.000178652 0.00018885 0.000171481 0.000145732 0.000126024 0.000112718 0.000103375 0.000120051 0.000136543 0.000154464 0.000169698</seconds>
  </case>
  <case program="black_scholes" size="1688">
    <counts operations="322408" integer_operations="47394" float_operations="194090" slow_operations="8447.09" vector_operations="322408" instructions="20150.5" loads="5061.81" stores="3385.28" serial_operations="191" work_items="1688" kernels="1" launches="1" split_bytes_up="20256" split_bytes_down="13504" touched_bytes="33760"/>
    <seconds>7.65611e-06 2.19534e-05 2.18259e-05 2.20071e-05 2.20619e-05 2.21771e-05 2.22577e-05 2.24323e-05 2.29491e-05 2.30378e-05 2.31862e-05</seconds>
  </case>
  <case program="black_scholes" size="64960">
    <counts operations="1.24074e+07" integer_operations="1.82388e+06" float_operations="7.46923e+06" slow_operations="325073" vector_operations="1.24074e+07" instructions="775460" loads="194796" stores="130277" serial_operations="191" work_items="64960" kernels="1" launches="1" split_bytes_up="779520" split_bytes_down="519680" touched_bytes="1.2992e+06"/>
    <seconds>1.69303e-05 1.96783e-05 2.10879e-05 2.15753e-05 2.19504e-05 2.14632e-05 2.17905e-05 2.1938e-05 2.18718e-05 2.19117e-05 2.21379e-05</seconds>
  </case>
  <case program="black_scholes" size="2500000">
    <counts operations="4.775e+08" integer_operations="7.01925e+07" float_operations="2.87455e+08" slow_operations="1.25105e+07" vector_operations="4.775e+08" instructions="2.98438e+07" loads="7.49675e+06" stores="5.01375e+06" serial_operations="191" work_items="2.5e+06" kernels="1" launches="1" split_bytes_up="3e+07" split_bytes_down="2e+07" touched_bytes="5e+07"/>
    <seconds>0.000642696 0.000617319 0.000546203 0.000491116 0.000457789 0.000385977 0.000359805 0.000406552 0.000463466 0.000516303 0.000575559</seconds>
  </case>
  <case program="black_scholes" size="5696">
    <counts operations="1.08794e+06" integer_operations="159927" float_operations="654937" slow_operations="28503.9" vector_operations="1.08794e+06" instructions="67996" loads="17080.6" stores="11423.3" serial_operations="191" work_items="5696" kernels="1" launches="1" split_bytes_up="68352" split_bytes_down="45568" touched_bytes="113920"/>
    <seconds>2.13517e-06 1.93197e-05 1.89093e-05 1.92479e-05 1.74246e-05 1.77887e-05 1.76496e-05 1.79848e-05 1.84775e-05 1.84535e-05 1.87266e-05</seconds>
  </case>
  <case program="black_scholes" size="219328">
    <counts operations="4.18916e+07" integer_operations="6.15807e+06" float_operations="2.52188e+07" slow_operations="1.09756e+06" vector_operations="4.18916e+07" instructions="2.61823e+06" loads="657699" stores="439862" serial_operations="191" work_items="219328" kernels="1" launches="1" split_bytes_up="2.63194e+06" split_bytes_down="1.75462e+06" touched_bytes="4.38656e+06"/>
    <seconds>5.95977e-05 5.88101e-05 5.3364e-05 4.66772e-05 4.00367e-05 3.4487e-05 3.30311e-05 3.80913e-05 4.29494e-05 4.77313e-05 5.27677e-05</seconds>
  </case>
  <case program="byte_compression" size="672">
    <counts operations="69888" integer_operations="44378.9" vector_operations="69888" instructions="1092" loads="2690.69" stores="11391.7" scattered_accesses="11391.7" branches="10762.8" divergent_branches="10762.8" loops="2690.69" unknown_loops="2690.69" unknown_operations="42981.1" serial_operations="104" work_items="672" kernels="1" launches="1" split_bytes_up="10752" split_bytes_down="11424" touched_bytes="33600"/>
    <seconds>5.64537e-06 2.96871e-05 2.95998e-05 2.95616e-05 2.97292e-05 2.93857e-05 2.99499e-05 3.0085e-05 3.0343e-05 3.04162e-05 3.0046e-05</seconds>
  </case>
  <case program="byte_compression" size="25984">
    <counts operations="2.70234e+06" integer_operations="1.71598e+06" vector_operations="2.70234e+06" instructions="42224" loads="104040" stores="440481" scattered_accesses="440481" branches="416160" divergent_branches="416160" loops="104040" unknown_loops="104040" unknown_operations="1.66194e+06" serial_operations="104" work_items="25984" kernels="1" launches="1" split_bytes_up="415744" split_bytes_down="441728" touched_bytes="1.2992e+06"/>
    <seconds>2.00826e-05 2.83216e-05 2.94324e-05 2.95342e-05 2.95783e-05 3.00575e-05 3.00474e-05 2.99092e-05 3.02285e-05 3.02286e-05 3.04566e-05</seconds>
  </case>
  <case program="byte_compression" size="1000000">
    <counts operations="1.04e+08" integer_operations="6.604e+07" vector_operations="1.04e+08" instructions="1.625e+06" loads="4.004e+06" stores="1.6952e+07" scattered_accesses="1.6952e+07" branches="1.6016e+07" divergent_branches="1.6016e+07" loops="4.004e+06" unknown_loops="4.004e+06" unknown_operations="6.396e+07" serial_operations="104" work_items="1e+06" kernels="1" launches="1" split_bytes_up="1.6e+07" split_bytes_down="1.7e+07" touched_bytes="5e+07"/>
    <seconds>0.000573259 0.000653901 0.000525621 0.000464819 0.000419562 0.000316896 0.000265485 0.000238426 0.000270381 0.000303338 0.000336251</seconds>
  </case>
  <case program="byte_compression" size="2280">
    <counts operations="237120" integer_operations="150571" vector_operations="237120" instructions="3705" loads="9129.12" stores="38650.6" scattered_accesses="38650.6" branches="36516.5" divergent_branches="36516.5" loops="9129.12" unknown_loops="9129.12" unknown_operations="145829" serial_operations="104" work_items="2280" kernels="1" launches="1" split_bytes_up="36480" split_bytes_down="38760" touched_bytes="114000"/>
    <seconds>7.1386e-06 2.89048e-05 2.80142e-05 2.84739e-05 2.81608e-05 2.82227e-05 2.77793e-05 2.65817e-05 2.66439e-05 2.73942e-05 2.71557e-05</seconds>
  </case>
  <case program="byte_compression" size="87728">
    <counts operations="9.12371e+06" integer_operations="5.79356e+06" vector_operations="9.12371e+06" instructions="142558" loads="351263" stores="1.48717e+06" scattered_accesses="1.48717e+06" branches="1.40505e+06" divergent_branches="1.40505e+06" loops="351263" unknown_loops="351263" unknown_operations="5.61108e+06" serial_operations="104" work_items="87728" kernels="1" launches="1" split_bytes_up="1.40365e+06" split_bytes_down="1.49138e+06" touched_bytes="4.3864e+06"/>
    <seconds>5.27904e-05 5.53799e-05 5.12737e-05 4.40204e-05 3.86952e-05 3.51419e-05 3.36216e-05 3.36815e-05 3.40907e-05 3.49173e-05 3.46977e-05</seconds>
  </case>
  <case program="byte_compression" size="200">
    <counts operations="20800" integer_operations="13208" vector_operations="20800" instructions="325" loads="800.8" stores="3390.4" scattered_accesses="3390.4" branches="3203.2" divergent_branches="3203.2" loops="800.8" unknown_loops="800.8" unknown_operations="12792" serial_operations="104" work_items="200" kernels="1" launches="1" split_bytes_up="3200" split_bytes_down="3400" touched_bytes="10000"/>
    <seconds>2.86386e-06 3.01382e-05 2.95515e-05 2.95271e-05 3.01735e-05 3.0047e-05 2.96011e-05 3.01358e-05 2.99199e-05 3.00588e-05 2.96227e-05</seconds>
  </case>
  <case program="byte_compression" size="7696">
    <counts operations="800384" integer_operations="508244" vector_operations="800384" instructions="12506" loads="30814.8" stores="130463" scattered_accesses="130463" branches="123259" divergent_branches="123259" loops="30814.8" unknown_loops="30814.8" unknown_operations="492236" serial_operations="104" work_items="7696" kernels="1" launches="1" split_bytes_up="123136" split_bytes_down="130832" touched_bytes="384800"/>
    <seconds>1.27259e-05 2.83668e-05 2.73417e-05 2.84321e-05 2.87176e-05 2.93498e-05 3.01107e-05 2.99053e-05 3.02356e-05 2.92129e-05 2.95359e-05</seconds>
  </case>
  <case program="byte_compression" size="296192">
    <counts operations="3.0804e+07" integer_operations="1.95605e+07" vector_operations="3.0804e+07" instructions="481312" loads="1.18595e+06" stores="5.02105e+06" scattered_accesses="5.02105e+06" branches="4.74381e+06" divergent_branches="4.74381e+06" loops="1.18595e+06" unknown_loops="1.18595e+06" unknown_operations="1.89444e+07" serial_operations="104" work_items="296192" kernels="1" launches="1" split_bytes_up="4.73907e+06" split_bytes_down="5.03526e+06" touched_bytes="1.48096e+07"/>
    <seconds>0.000165229 0.000149086 0.000158864 0.000140324 0.00012301 0.000109652 8.56372e-05 7.56039e-05 8.54582e-05 9.53616e-05 0.000104866</seconds>
  </case>
  <case program="chunked_reduction" size="35096">
    <counts operations="211914" integer_operations="70355.4" vector_operations="211914" instructions="13244.6" loads="35177.7" stores="548.857" scattered_accesses="35177.7" branches="70355.4" loops="548.857" serial_operations="386" work_items="549" kernels="1" launches="1" split_bytes_up="140384" split_bytes_down="4392" touched_bytes="144776"/>
    <seconds>2.07514e-06 2.24975e-05 2.00375e-05 1.96399e-05 1.99146e-05 2.0023e-05 2.00932e-05 2.03125e-05 2.04812e-05 2.05916e-05 2.07166e-05</seconds>
  </case>
  <case program="chunked_reduction" size="911880">
    <counts operations="5.50011e+06" integer_operations="1.82604e+06" vector_operations="5.50011e+06" instructions="343757" loads="913019" stores="14245.3" scattered_accesses="913019" branches="1.82604e+06" loops="14245.3" serial_operations="386" work_items="14249" kernels="1" launches="1" split_bytes_up="3.64752e+06" split_bytes_down="113992" touched_bytes="3.76151e+06"/>
    <seconds>2.15066e-05 2.18293e-05 2.18969e-05 2.3023e-05 3.00384e-05 3.63022e-05 4.30966e-05 4.90377e-05 5.61506e-05 6.19575e-05 6.91086e-05</seconds>
  </case>
  <case program="chunked_reduction" size="4000">
    <counts operations="24318" integer_operations="8073.58" vector_operations="24318" instructions="1519.88" loads="4036.79" stores="62.9836" scattered_accesses="4036.79" branches="8073.58" loops="62.9836" serial_operations="386" work_items="63" kernels="1" launches="1" split_bytes_up="16000" split_bytes_down="504" touched_bytes="16504"/>
    <seconds>3.49148e-06 2.36466e-05 2.3159e-05 2.27434e-05 2.32026e-05 2.33908e-05 2.33946e-05 2.3387e-05 2.36831e-05 2.36415e-05 2.37118e-05</seconds>
  </case>
  <case program="chunked_reduction" size="103944">
    <counts operations="627250" integer_operations="208247" vector_operations="627250" instructions="39203.1" loads="104123" stores="1624.58" scattered_accesses="104123" branches="208247" loops="1624.58" serial_operations="386" work_items="1625" kernels="1" launches="1" split_bytes_up="415776" split_bytes_down="13000" touched_bytes="428776"/>
    <seconds>2.23465e-06 2.09347e-05 2.08213e-05 2.13806e-05 2.11192e-05 2.15221e-05 2.16826e-05 2.1705e-05 2.18163e-05 2.21745e-05 2.24186e-05</seconds>
  </case>
  <case program="chunked_reduction" size="2700936">
    <counts operations="1.62904e+07" integer_operations="5.4084e+06" vector_operations="1.62904e+07" instructions="1.01815e+06" loads="2.7042e+06" stores="42192" scattered_accesses="2.7042e+06" branches="5.4084e+06" loops="42192" serial_operations="386" work_items="42203" kernels="1" launches="1" split_bytes_up="1.08037e+07" split_bytes_down="337624" touched_bytes="1.11414e+07"/>
    <seconds>7.30991e-05 7.62252e-05 6.61047e-05 6.21592e-05 8.10941e-05 0.000101304 0.000120213 0.000140358 0.000159254 0.000179403 0.000198472</seconds>
  </case>
  <case program="chunked_reduction" size="11848">
    <counts operations="71796" integer_operations="23836.3" vector_operations="71796" instructions="4487.25" loads="11918.1" stores="185.952" scattered_accesses="11918.1" branches="23836.3" loops="185.952" serial_operations="386" work_items="186" kernels="1" launches="1" split_bytes_up="47392" split_bytes_down="1488" touched_bytes="48880"/>
    <seconds>4.19037e-06 2.1801e-05 2.14951e-05 2.1911e-05 2.21807e-05 2.21815e-05 2.01702e-05 2.03008e-05 2.07941e-05 2.08254e-05 2.08836e-05</seconds>
  </case>
  <case program="chunked_reduction" size="307864">
    <counts operations="1.85705e+06" integer_operations="616539" vector_operations="1.85705e+06" instructions="116065" loads="308270" stores="4809.75" scattered_accesses="308270" branches="616539" loops="4809.75" serial_operations="386" work_items="4811" kernels="1" launches="1" split_bytes_up="1.23146e+06" split_bytes_down="38488" touched_bytes="1.26994e+06"/>
    <seconds>6.78717e-06 2.14411e-05 2.13822e-05 2.14571e-05 2.13174e-05 2.13828e-05 2.18086e-05 2.20511e-05 2.2693e-05 2.34042e-05 2.58331e-05</seconds>
  </case>
  <case program="chunked_reduction" size="8000000">
    <counts operations="4.825e+07" integer_operations="1.6019e+07" vector_operations="4.825e+07" instructions="3.01562e+06" loads="8.0095e+06" stores="124967" scattered_accesses="8.0095e+06" branches="1.6019e+07" loops="124967" serial_operations="386" work_items="125000" kernels="1" launches="1" split_bytes_up="3.2e+07" split_bytes_down="1e+06" touched_bytes="3.3e+07"/>
    <seconds>0.00020803 0.00020461 0.000186754 0.000167562 0.000233942 0.000292241 0.000349968 0.000408522 0.000466344 0.000522633 0.000582615</seconds>
  </case>
  <case program="collatz" size="2704">
    <counts operations="6.76811e+06" integer_operations="2.1658e+06" vector_operations="6.76811e+06" instructions="423007" loads="2707.24" stores="2707.24" branches="270724" divergent_branches="270724" loops="2707.24" unknown_loops="2707.24" unknown_operations="6.76134e+06" serial_operations="2503" work_items="2704" kernels="1" launches="1" split_bytes_up="5408" split_bytes_down="5408" touched_bytes="10816"/>
    <seconds>1.01253e-05 2.33462e-05 2.33082e-05 2.2804e-05 2.25007e-05 2.30772e-05 2.30023e-05 2.31953e-05 2.38389e-05 2.37229e-05 2.35628e-05</seconds>
  </case>
  <case program="collatz" size="227968">
    <counts operations="5.70604e+08" integer_operations="1.82593e+08" vector_operations="5.70604e+08" instructions="3.56627e+07" loads="228242" stores="228242" branches="2.28242e+07" divergent_branches="2.28242e+07" loops="228242" unknown_loops="228242" unknown_operations="5.70033e+08" serial_operations="2503" work_items="227968" kernels="1" launches="1" split_bytes_up="455936" split_bytes_down="455936" touched_bytes="911872"/>
    <seconds>0.000789804 0.000861468 0.000780209 0.000686259 0.000586982 0.000484188 0.000383046 0.000290926 0.000196358 9.85442e-05 2.84829e-05</seconds>
  </case>
  <case program="collatz" size="144">
    <counts operations="360432" integer_operations="115338" vector_operations="360432" instructions="22527" loads="144.173" stores="144.173" branches="14417.3" divergent_branches="14417.3" loops="144.173" unknown_loops="144.173" unknown_operations="360072" serial_operations="2503" work_items="144" kernels="1" launches="1" split_bytes_up="288" split_bytes_down="288" touched_bytes="576"/>
    <seconds>4.05758e-06 2.43817e-05 2.26383e-05 2.25695e-05 2.27509e-05 2.27926e-05 2.28526e-05 2.27564e-05 2.2443e-05 2.2491e-05 2.25885e-05</seconds>
  </case>
  <case program="collatz" size="11848">
    <counts operations="2.96555e+07" integer_operations="9.48977e+06" vector_operations="2.96555e+07" instructions="1.85347e+06" loads="11862.2" stores="11862.2" branches="1.18622e+06" divergent_branches="1.18622e+06" loops="11862.2" unknown_loops="11862.2" unknown_operations="2.96259e+07" serial_operations="2503" work_items="11848" kernels="1" launches="1" split_bytes_up="23696" split_bytes_down="23696" touched_bytes="47392"/>
    <seconds>4.44611e-05 4.47107e-05 3.99961e-05 3.45704e-05 3.08924e-05 2.52557e-05 2.49081e-05 2.55398e-05 2.49323e-05 2.50198e-05 2.48152e-05</seconds>
  </case>
  <case program="collatz" size="1000000">
    <counts operations="2.503e+09" integer_operations="8.0096e+08" vector_operations="2.503e+09" instructions="1.56438e+08" loads="1.0012e+06" stores="1.0012e+06" branches="1.0012e+08" divergent_branches="1.0012e+08" loops="1.0012e+06" unknown_loops="1.0012e+06" unknown_operations="2.5005e+09" serial_operations="2503" work_items="1e+06" kernels="1" launches="1" split_bytes_up="2e+06" split_bytes_down="2e+06" touched_bytes="4e+06"/>
    <seconds>0.00376844 0.00358826 0.00361224 0.00311322 0.00253948 0.00212482 0.00162242 0.0012631 0.000853289 0.000436625 9.28231e-05</seconds>
  </case>
  <case program="collatz" size="616">
    <counts operations="1.54185e+06" integer_operations="493391" vector_operations="1.54185e+06" instructions="96365.5" loads="616.739" stores="616.739" branches="61673.9" divergent_branches="61673.9" loops="616.739" unknown_loops="616.739" unknown_operations="1.54031e+06" serial_operations="2503" work_items="616" kernels="1" launches="1" split_bytes_up="1232" split_bytes_down="1232" touched_bytes="2464"/>
    <seconds>2.66847e-06 2.36128e-05 2.32323e-05 2.3987e-05 2.2986e-05 2.2577e-05 2.31029e-05 2.30775e-05 2.30928e-05 2.26713e-05 2.36151e-05</seconds>
  </case>
  <case program="collatz" size="51968">
    <counts operations="1.30076e+08" integer_operations="4.16243e+07" vector_operations="1.30076e+08" instructions="8.12974e+06" loads="52030.4" stores="52030.4" branches="5.20304e+06" divergent_branches="5.20304e+06" loops="52030.4" unknown_loops="52030.4" unknown_operations="1.29946e+08" serial_operations="2503" work_items="51968" kernels="1" launches="1" split_bytes_up="103936" split_bytes_down="103936" touched_bytes="207872"/>
    <seconds>0.000202788 0.000198944 0.000177429 0.000156523 0.000133271 0.000111248 8.84934e-05 6.62695e-05 4.48653e-05 2.1649e-05 2.13902e-05</seconds>
  </case>
  <case program="collatz" size="32">
    <counts operations="80096" integer_operations="25630.7" vector_operations="80096" instructions="5006" loads="32.0384" stores="32.0384" branches="3203.84" divergent_branches="3203.84" loops="32.0384" unknown_loops="32.0384" unknown_operations="80015.9" serial_operations="2503" work_items="32" kernels="1" launches="1" split_bytes_up="64" split_bytes_down="64" touched_bytes="128"/>
    <seconds>2.73607e-06 2.23848e-05 2.20031e-05 2.17215e-05 2.19265e-05 2.27206e-05 2.23725e-05 2.23329e-05 2.25792e-05 2.28539e-05 2.25946e-05</seconds>
  </case>
  <case program="convolution" size="64x64">
    <counts operations="81984" float_operations="36892.8" vector_operations="81984" instructions="5124" loads="36892.8" stores="4099.2" serial_operations="20.0156" work_items="4096" kernels="1" launches="1" split_bytes_up="16384" split_bytes_down="16384" touched_bytes="32768"/>
    <seconds>3.22198e-06 2.28738e-05 2.28777e-05 2.33987e-05 2.32627e-05 2.33395e-05 2.36356e-05 2.38251e-05 2.41469e-05 2.37785e-05 2.36887e-05</seconds>
  </case>
  <case program="convolution" size="320x320">
    <counts operations="2.04832e+06" float_operations="921744" vector_operations="2.04832e+06" instructions="128020" loads="921744" stores="102416" serial_operations="20.0031" work_items="102400" kernels="1" launches="1" split_bytes_up="409600" split_bytes_down="409600" touched_bytes="819200"/>
    <seconds>4.45294e-06 1.9918e-05 2.06731e-05 2.11659e-05 2.10157e-05 2.16691e-05 2.18246e-05 2.15976e-05 2.15679e-05 2.27347e-05 2.19493e-05</seconds>
  </case>
  <case program="convolution" size="1632x1632">
    <counts operations="5.32701e+07" float_operations="2.39715e+07" vector_operations="5.32701e+07" instructions="3.32938e+06" loads="2.39715e+07" stores="2.66351e+06" serial_operations="20.0006" work_items="2.66342e+06" kernels="1" launches="1" split_bytes_up="1.06537e+07" split_bytes_down="1.06537e+07" touched_bytes="2.13074e+07"/>
    <seconds>8.08194e-05 8.08501e-05 7.0366e-05 6.92705e-05 9.03834e-05 0.000112117 0.000132337 0.000154054 0.000175673 0.000195009 0.000215916</seconds>
  </case>
  <case program="convolution" size="110x110">
    <counts operations="242110" float_operations="108949" vector_operations="242110" instructions="15131.9" loads="108949" stores="12105.5" serial_operations="20.0091" work_items="12100" kernels="1" launches="1" split_bytes_up="48400" split_bytes_down="48400" touched_bytes="96800"/>
    <seconds>6.77424e-06 1.94134e-05 2.03485e-05 2.04834e-05 2.09529e-05 1.9238e-05 1.93444e-05 1.93913e-05 1.94429e-05 1.97046e-05 1.96788e-05</seconds>
  </case>
  <case program="convolution" size="552x552">
    <counts operations="6.09463e+06" float_operations="2.74258e+06" vector_operations="6.09463e+06" instructions="380914" loads="2.74258e+06" stores="304732" serial_operations="20.0018" work_items="304704" kernels="1" launches="1" split_bytes_up="1.21882e+06" split_bytes_down="1.21882e+06" touched_bytes="2.43763e+06"/>
    <seconds>1.01783e-05 2.1605e-05 2.21037e-05 2.2471e-05 2.25938e-05 2.30424e-05 2.3103e-05 2.35061e-05 2.3926e-05 2.63045e-05 2.86616e-05</seconds>
  </case>
  <case program="convolution" size="2800x2800">
    <counts operations="1.56803e+08" float_operations="7.05613e+07" vector_operations="1.56803e+08" instructions="9.80018e+06" loads="7.05613e+07" stores="7.84014e+06" serial_operations="20.0004" work_items="7.84e+06" kernels="1" launches="1" split_bytes_up="3.136e+07" split_bytes_down="3.136e+07" touched_bytes="6.272e+07"/>
    <seconds>0.000243285 0.000373318 0.000294111 0.000266519 0.000307488 0.000360827 0.00040899 0.000462631 0.000514625 0.000563812 0.000622386</seconds>
  </case>
  <case program="convolution" size="192x192">
    <counts operations="737472" float_operations="331862" vector_operations="737472" instructions="46092" loads="331862" stores="36873.6" serial_operations="20.0052" work_items="36864" kernels="1" launches="1" split_bytes_up="147456" split_bytes_down="147456" touched_bytes="294912"/>
    <seconds>2.61777e-06 2.12234e-05 1.9462e-05 1.98897e-05 2.02672e-05 1.98244e-05 2.03467e-05 2.03059e-05 2.07117e-05 2.04627e-05 2.04551e-05</seconds>
  </case>
  <case program="convolution" size="952x952">
    <counts operations="1.8127e+07" float_operations="8.15716e+06" vector_operations="1.8127e+07" instructions="1.13294e+06" loads="8.15716e+06" stores="906352" serial_operations="20.0011" work_items="906304" kernels="1" launches="1" split_bytes_up="3.62522e+06" split_bytes_down="3.62522e+06" touched_bytes="7.25043e+06"/>
    <seconds>2.73877e-05 2.81519e-05 3.38779e-05 2.93649e-05 3.33919e-05 4.12371e-05 4.87575e-05 5.5793e-05 6.30858e-05 7.1018e-05 7.65981e-05</seconds>
  </case>
  <case program="cosine_transform" size="7x7">
    <counts operations="164416" integer_operations="101678" float_operations="43365.2" vector_operations="164416" instructions="10276" loads="6243.81" stores="57.9941" scattered_accesses="51.128" branches="6866.15" divergent_branches="686.615" loops="6.86615" serial_operations="3355.43" work_items="147" kernels="3" launches="2" split_bytes_up="196" replicated_bytes_up="392" split_bytes_down="196" exchanged_bytes="196" internal_bytes="196" touched_bytes="3920"/>
    <seconds>4.40985e-06 5.51053e-05 5.49101e-05 5.44264e-05 5.30407e-05 5.3842e-05 5.41986e-05 5.42105e-05 5.36088e-05 5.31183e-05 4.29028e-05</seconds>
  </case>
  <case program="cosine_transform" size="43x43">
    <counts operations="3.80211e+07" integer_operations="2.35316e+07" float_operations="1.00361e+07" vector_operations="3.80211e+07" instructions="2.37632e+06" loads="1.43504e+06" stores="3444.93" scattered_accesses="1855.88" branches="1.58905e+06" divergent_branches="158905" loops="1589.05" serial_operations="20563.1" work_items="5547" kernels="3" launches="2" split_bytes_up="7396" replicated_bytes_up="14792" split_bytes_down="7396" exchanged_bytes="7396" internal_bytes="7396" touched_bytes="147920"/>
    <seconds>1.17458e-05 6.04693e-05 5.88495e-05 5.60788e-05 5.61627e-05 5.59878e-05 5.85669e-05 5.70975e-05 5.68755e-05 5.57075e-05 4.40207e-05</seconds>
  </case>
  <case program="cosine_transform" size="256x256">
    <counts operations="8.0201e+09" integer_operations="4.96432e+09" float_operations="2.11725e+09" vector_operations="8.0201e+09" instructions="5.01256e+08" loads="3.02416e+08" stores="400591" scattered_accesses="65358.8" branches="3.35232e+08" divergent_branches="3.35232e+07" loops="335232" serial_operations="122377" work_items="196608" kernels="3" launches="2" split_bytes_up="262144" split_bytes_down="262144" exchanged_bytes="262144" internal_bytes="262144" touched_bytes="1.04858e+06"/>
    <seconds>0.00155669 0.00179261 0.0015532 0.00137902 0.00115012 0.000972083 0.00074443 0.00057639 0.000373539 0.000216222 0.000176004</seconds>
  </case>
  <case program="cosine_transform" size="13x13">
    <counts operations="1.05173e+06" integer_operations="650697" float_operations="277518" vector_operations="1.05173e+06" instructions="65732.9" loads="39803.1" stores="216.58" scattered_accesses="172.64" branches="43940.4" divergent_branches="4394.04" loops="43.9404" serial_operations="6223.23" work_items="507" kernels="3" launches="2" split_bytes_up="676" replicated_bytes_up="1352" split_bytes_down="676" exchanged_bytes="676" internal_bytes="676" touched_bytes="13520"/>
    <seconds>8.06557e-06 5.54725e-05 5.62039e-05 5.54491e-05 5.55896e-05 5.36834e-05 5.51176e-05 5.74229e-05 5.44431e-05 5.38872e-05 4.29602e-05</seconds>
  </case>
  <case program="cosine_transform" size="78x78">
    <counts operations="2.26891e+08" integer_operations="1.40434e+08" float_operations="5.98943e+07" vector_operations="2.26891e+08" instructions="1.41807e+07" loads="8.55918e+06" stores="15568.8" scattered_accesses="6085.56" branches="9.48327e+06" divergent_branches="948327" loops="9483.27" serial_operations="37293" work_items="18252" kernels="3" launches="2" split_bytes_up="24336" split_bytes_down="24336" exchanged_bytes="24336" internal_bytes="24336" touched_bytes="97344"/>
    <seconds>4.95394e-05 7.75616e-05 7.4991e-05 7.17937e-05 6.9228e-05 7.59089e-05 7.20396e-05 7.28313e-05 7.25024e-05 7.10891e-05 5.68075e-05</seconds>
  </case>
  <case program="cosine_transform" size="4x4">
    <counts operations="30748" integer_operations="19000.8" float_operations="8103.74" vector_operations="30748" instructions="1921.75" loads="1174.5" stores="18.5471" scattered_accesses="17.264" branches="1283.09" divergent_branches="128.309" loops="1.28309" serial_operations="1921.75" work_items="48" kernels="3" launches="2" split_bytes_up="64" replicated_bytes_up="128" split_bytes_down="64" exchanged_bytes="64" internal_bytes="64" touched_bytes="1280"/>
    <seconds>4.00512e-06 3.87964e-06 5.15668e-05 5.15929e-05 5.00143e-05 5.36878e-05 5.26964e-05 5.32128e-05 5.61033e-05 4.18306e-05 4.28422e-05</seconds>
  </case>
  <case program="cosine_transform" size="24x24">
    <counts operations="6.61313e+06" integer_operations="4.09244e+06" float_operations="1.7454e+06" vector_operations="6.61313e+06" instructions="413320" loads="249831" stores="858.02" scattered_accesses="581.664" branches="276356" divergent_branches="27635.6" loops="276.356" serial_operations="11481.1" work_items="1728" kernels="3" launches="2" split_bytes_up="2304" replicated_bytes_up="4608" split_bytes_down="2304" exchanged_bytes="2304" internal_bytes="2304" touched_bytes="46080"/>
    <seconds>6.58198e-06 5.73343e-05 5.62047e-05 5.6581e-05 5.52746e-05 5.56212e-05 5.37296e-05 5.42361e-05 5.914e-05 5.80095e-05 4.34484e-05</seconds>
  </case>
  <case program="cosine_transform" size="144x144">
    <counts operations="1.42749e+09" integer_operations="8.83576e+08" float_operations="3.7684e+08" vector_operations="1.42749e+09" instructions="8.9218e+07" loads="5.38346e+07" stores="80367.2" scattered_accesses="20700.9" branches="5.96664e+07" divergent_branches="5.96664e+06" loops="59666.4" serial_operations="68841" work_items="62208" kernels="3" launches="2" split_bytes_up="82944" split_bytes_down="82944" exchanged_bytes="82944" internal_bytes="82944" touched_bytes="331776"/>
    <seconds>0.00028758 0.000296676 0.000277115 0.00024424 0.000222541 0.000184048 0.000148986 0.00012537 0.000112327 9.2992e-05 9.4836e-05</seconds>
  </case>
  <case program="flow_map" size="18x18">
    <counts operations="156186" float_operations="113391" vector_operations="156186" instructions="9761.62" loads="41857.8" stores="648.172" scattered_accesses="41545.5" serial_operations="482.056" work_items="324" kernels="1" launches="1" replicated_bytes_up="2601" split_bytes_down="2592" touched_bytes="5256"/>
    <seconds>3.24645e-06 2.45825e-05 2.42257e-05 2.40193e-05 2.35129e-05 2.33038e-05 2.31929e-05 2.3161e-05 2.31966e-05 2.3155e-05 2.28625e-05</seconds>
  </case>
  <case program="flow_map" size="168x168">
    <counts operations="1.36041e+07" float_operations="9.8766e+06" vector_operations="1.36041e+07" instructions="850258" loads="3.64591e+06" stores="56457.2" scattered_accesses="3.6187e+06" serial_operations="482.006" work_items="28224" kernels="1" launches="1" replicated_bytes_up="225876" split_bytes_down="225792" touched_bytes="452256"/>
    <seconds>8.86604e-05 9.13761e-05 8.23918e-05 7.48084e-05 6.37404e-05 5.22626e-05 4.26892e-05 3.08207e-05 2.26011e-05 2.26853e-05 2.21828e-05</seconds>
  </case>
  <case program="flow_map" size="4x4">
    <counts operations="7716" float_operations="5601.82" vector_operations="7716" instructions="482.25" loads="2067.89" stores="32.0214" scattered_accesses="2052.46" serial_operations="482.25" work_items="16" kernels="1" launches="1" replicated_bytes_up="130" split_bytes_down="128" touched_bytes="272"/>
    <seconds>3.67946e-06 5.62783e-06 2.36625e-05 2.36808e-05 2.37723e-05 2.36749e-05 2.34151e-05 2.36751e-05 2.34138e-05 2.30556e-05 2.32901e-05</seconds>
  </case>
  <case program="flow_map" size="38x38">
    <counts operations="696046" float_operations="505329" vector_operations="696046" instructions="43502.9" loads="186540" stores="2888.59" scattered_accesses="185148" serial_operations="482.026" work_items="1444" kernels="1" launches="1" replicated_bytes_up="11571" split_bytes_down="11552" touched_bytes="23256"/>
    <seconds>7.09122e-06 2.51947e-05 2.55079e-05 2.46203e-05 2.44391e-05 2.73145e-05 2.45558e-05 2.72425e-05 2.51001e-05 2.5329e-05 2.41719e-05</seconds>
  </case>
  <case program="flow_map" size="360x360">
    <counts operations="6.24676e+07" float_operations="4.53514e+07" vector_operations="6.24676e+07" instructions="3.90422e+06" loads="1.67413e+07" stores="259240" scattered_accesses="1.66164e+07" serial_operations="482.003" work_items="129600" kernels="1" launches="1" replicated_bytes_up="1.03698e+06" split_bytes_down="1.0368e+06" touched_bytes="2.07504e+06"/>
    <seconds>0.000377188 0.000372131 0.000363345 0.000312777 0.000269275 0.000227467 0.000182544 0.0001376 9.1834e-05 5.01818e-05 2.58478e-05</seconds>
  </case>
  <case program="flow_map" size="8x8">
    <counts operations="30856" float_operations="22401.5" vector_operations="30856" instructions="1928.5" loads="8269.41" stores="128.052" scattered_accesses="8207.7" serial_operations="482.125" work_items="64" kernels="1" launches="1" replicated_bytes_up="516" split_bytes_down="512" touched_bytes="1056"/>
    <seconds>3.31463e-06 2.42984e-05 2.37129e-05 2.40519e-05 2.37022e-05 2.32992e-05 2.31388e-05 2.33777e-05 2.3403e-05 2.33894e-05 2.34883e-05</seconds>
  </case>
  <case program="flow_map" size="81x81">
    <counts operations="3.16248e+06" float_operations="2.29596e+06" vector_operations="3.16248e+06" instructions="197655" loads="847545" stores="13124.3" scattered_accesses="841220" serial_operations="482.012" work_items="6561" kernels="1" launches="1" replicated_bytes_up="52528.5" split_bytes_down="52488" touched_bytes="105300"/>
    <seconds>2.82454e-05 2.71928e-05 2.52439e-05 2.36001e-05 2.26418e-05 2.22483e-05 2.24056e-05 2.19069e-05 2.24339e-05 2.17787e-05 2.13545e-05</seconds>
  </case>
  <case program="flow_map" size="768x768">
    <counts operations="2.84296e+08" float_operations="2.06399e+08" vector_operations="2.84296e+08" instructions="1.77685e+07" loads="7.61913e+07" stores="1.17983e+06" scattered_accesses="7.56227e+07" serial_operations="482.001" work_items="589824" kernels="1" launches="1" replicated_bytes_up="4.71898e+06" split_bytes_down="4.71859e+06" touched_bytes="9.44026e+06"/>
    <seconds>0.00155025 0.0017566 0.00160914 0.00135598 0.00117808 0.000971951 0.000778207 0.000587938 0.000392323 0.000195223 9.85436e-05</seconds>
  </case>
  <case program="geometric_mean" size="47072">
    <counts operations="1.75049e+06" integer_operations="406114" float_operations="1.22009e+06" slow_operations="2940.82" vector_operations="1.75049e+06" instructions="109406" loads="47088.2" stores="2940.82" scattered_accesses="47088.2" branches="47088.2" divergent_branches="47088.2" loops="2940.82" serial_operations="595" work_items="2942" kernels="1" launches="1" split_bytes_up="188288" split_bytes_down="11768" touched_bytes="200056"/>
    <seconds>3.05058e-06 2.07973e-05 1.91548e-05 1.90972e-05 1.94325e-05 1.93786e-05 1.98027e-05 2.00103e-05 2.02793e-05 2.07288e-05 2.07282e-05</seconds>
  </case>
  <case program="geometric_mean" size="2215672">
    <counts operations="8.23956e+07" integer_operations="1.91158e+07" float_operations="5.74297e+07" slow_operations="138425" vector_operations="8.23956e+07" instructions="5.14972e+06" loads="2.21644e+06" stores="138425" scattered_accesses="2.21644e+06" branches="2.21644e+06" divergent_branches="2.21644e+06" loops="138425" serial_operations="595" work_items="138480" kernels="1" launches="1" split_bytes_up="8.86269e+06" split_bytes_down="553920" touched_bytes="9.41661e+06"/>
    <seconds>0.000128813 0.000137114 0.000120305 0.000108412 9.59625e-05 8.24839e-05 9.99909e-05 0.000115977 0.000131942 0.000147578 0.000164021</seconds>
  </case>
  <case program="geometric_mean" size="3608">
    <counts operations="134470" integer_operations="31197" float_operations="93725.6" slow_operations="225.91" vector_operations="134470" instructions="8404.38" loads="3617.24" stores="225.91" scattered_accesses="3617.24" branches="3617.24" divergent_branches="3617.24" loops="225.91" serial_operations="595" work_items="226" kernels="1" launches="1" split_bytes_up="14432" split_bytes_down="904" touched_bytes="15336"/>
    <seconds>4.61909e-06 2.54401e-05 2.52587e-05 2.52418e-05 2.5276e-05 2.54138e-05 2.54915e-05 2.55314e-05 2.53499e-05 2.57584e-05 2.55202e-05</seconds>
  </case>
  <case program="geometric_mean" size="169960">
    <counts operations="6.32068e+06" integer_operations="1.4664e+06" float_operations="4.40552e+06" slow_operations="10618.8" vector_operations="6.32068e+06" instructions="395043" loads="170026" stores="10618.8" scattered_accesses="170026" branches="170026" divergent_branches="170026" loops="10618.8" serial_operations="595" work_items="10623" kernels="1" launches="1" split_bytes_up="679840" split_bytes_down="42492" touched_bytes="722332"/>
    <seconds>9.80429e-06 2.18697e-05 2.30801e-05 2.50361e-05 2.58963e-05 2.57566e-05 2.5701e-05 2.56408e-05 2.55989e-05 2.51295e-05 2.53574e-05</seconds>
  </case>
  <case program="geometric_mean" size="8000000">
    <counts operations="2.975e+08" integer_operations="6.902e+07" float_operations="2.07358e+08" slow_operations="499800" vector_operations="2.975e+08" instructions="1.85938e+07" loads="8.00275e+06" stores="499800" scattered_accesses="8.00275e+06" branches="8.00275e+06" divergent_branches="8.00275e+06" loops="499800" serial_operations="595" work_items="500000" kernels="1" launches="1" split_bytes_up="3.2e+07" split_bytes_down="2e+06" touched_bytes="3.4e+07"/>
    <seconds>0.00041928 0.000499657 0.000440406 0.000385989 0.000324303 0.000284068 0.000349846 0.000408013 0.000465432 0.00052423 0.000582226</seconds>
  </case>
  <case program="geometric_mean" size="13040">
    <counts operations="484925" integer_operations="112503" float_operations="337993" slow_operations="814.674" vector_operations="484925" instructions="30307.8" loads="13044.5" stores="814.674" scattered_accesses="13044.5" branches="13044.5" divergent_branches="13044.5" loops="814.674" serial_operations="595" work_items="815" kernels="1" launches="1" split_bytes_up="52160" split_bytes_down="3260" touched_bytes="55420"/>
    <seconds>2.37201e-06 1.97341e-05 2.0295e-05 2.08701e-05 2.09212e-05 1.94337e-05 1.88518e-05 1.89897e-05 1.91398e-05 1.86672e-05 1.88892e-05</seconds>
  </case>
  <case program="geometric_mean" size="613648">
    <counts operations="2.282e+07" integer_operations="5.29425e+06" float_operations="1.59056e+07" slow_operations="38337.7" vector_operations="2.282e+07" instructions="1.42625e+06" loads="613859" stores="38337.7" scattered_accesses="613859" branches="613859" divergent_branches="613859" loops="38337.7" serial_operations="595" work_items="38353" kernels="1" launches="1" split_bytes_up="2.45459e+06" split_bytes_down="153412" touched_bytes="2.608e+06"/>
    <seconds>4.02434e-05 3.66161e-05 3.30735e-05 2.86352e-05 2.50273e-05 2.67409e-05 2.99885e-05 3.43436e-05 3.87024e-05 4.30311e-05 4.75253e-05</seconds>
  </case>
  <case program="geometric_mean" size="1000">
    <counts operations="37485" integer_operations="8696.52" float_operations="26127" slow_operations="62.9748" vector_operations="37485" instructions="2342.81" loads="1008.35" stores="62.9748" scattered_accesses="1008.35" branches="1008.35" divergent_branches="1008.35" loops="62.9748" serial_operations="595" work_items="63" kernels="1" launches="1" split_bytes_up="4000" split_bytes_down="252" touched_bytes="4252"/>
    <seconds>2.16597e-06 2.54142e-05 2.55705e-05 2.54933e-05 2.55741e-05 2.53212e-05 2.53274e-05 2.52536e-05 2.55372e-05 2.54774e-05 2.58208e-05</seconds>
  </case>
  <case program="heat_diffusion" size="16x16">
    <counts operations="24704" float_operations="10276.9" vector_operations="24704" instructions="1544" loads="10276.9" stores="2057.84" serial_operations="96.5" work_items="2048" kernels="8" launches="1" replicated_bytes_up="1024" split_bytes_down="1024" internal_bytes="7168" touched_bytes="2048"/>
    <seconds>3.8001e-06 6.01111e-05 5.78493e-05 5.67113e-05 5.68656e-05 5.73482e-05 5.76053e-05 5.62534e-05 5.70973e-05 5.84527e-05 5.7618e-05</seconds>
  </case>
  <case program="heat_diffusion" size="128x128">
    <counts operations="1.57389e+06" float_operations="654737" vector_operations="1.57389e+06" instructions="98368" loads="654737" stores="131105" serial_operations="96.0625" work_items="131072" kernels="8" launches="1" split_bytes_up="65536" split_bytes_down="65536" internal_bytes="458752" touched_bytes="131072"/>
    <seconds>4.02823e-06 5.62004e-05 5.72804e-05 5.6594e-05 5.38462e-05 5.36416e-05 5.38629e-05 5.50092e-05 5.5057e-05 5.49471e-05 5.55828e-05</seconds>
  </case>
  <case program="heat_diffusion" size="1024x1024">
    <counts operations="1.00671e+08" float_operations="4.18793e+07" vector_operations="1.00671e+08" instructions="6.29197e+06" loads="4.18793e+07" stores="8.38594e+06" serial_operations="96.0078" work_items="8.38861e+06" kernels="8" launches="1" split_bytes_up="4.1943e+06" split_bytes_down="4.1943e+06" internal_bytes="2.93601e+07" touched_bytes="8.38861e+06"/>
    <seconds>9.32999e-05 9.3342e-05 8.70366e-05 7.79508e-05 7.06738e-05 6.78796e-05 6.9088e-05 6.8006e-05 7.21864e-05 8.09417e-05 8.89661e-05</seconds>
  </case>
  <case program="heat_diffusion" size="32x32">
    <counts operations="98560" float_operations="41001" vector_operations="98560" instructions="6160" loads="41001" stores="8210.05" serial_operations="96.25" work_items="8192" kernels="8" launches="1" replicated_bytes_up="4096" split_bytes_down="4096" internal_bytes="28672" touched_bytes="8192"/>
    <seconds>6.59691e-06 5.75026e-05 5.60868e-05 5.6246e-05 5.64933e-05 5.69309e-05 5.69104e-05 5.8009e-05 5.78942e-05 5.79778e-05 5.79246e-05</seconds>
  </case>
  <case program="heat_diffusion" size="256x256">
    <counts operations="6.2935e+06" float_operations="2.6181e+06" vector_operations="6.2935e+06" instructions="393344" loads="2.6181e+06" stores="524249" serial_operations="96.0312" work_items="524288" kernels="8" launches="1" split_bytes_up="262144" split_bytes_down="262144" internal_bytes="1.83501e+06" touched_bytes="524288"/>
    <seconds>9.30095e-06 5.54827e-05 5.61814e-05 5.76393e-05 5.64194e-05 5.78129e-05 5.65711e-05 5.68257e-05 5.5992e-05 5.76495e-05 5.60678e-05</seconds>
  </case>
  <case program="heat_diffusion" size="2048x2048">
    <counts operations="4.0267e+08" float_operations="1.67511e+08" vector_operations="4.0267e+08" instructions="2.51668e+07" loads="1.67511e+08" stores="3.35424e+07" serial_operations="96.0039" work_items="3.35544e+07" kernels="8" launches="1" split_bytes_up="1.67772e+07" split_bytes_down="1.67772e+07" internal_bytes="1.17441e+08" touched_bytes="3.35544e+07"/>
    <seconds>0.000384569 0.000412709 0.000353645 0.000324753 0.000275808 0.000237146 0.000202861 0.000238476 0.00027393 0.000304169 0.000337354</seconds>
  </case>
  <case program="heat_diffusion" size="64x64">
    <counts operations="393728" float_operations="163791" vector_operations="393728" instructions="24608" loads="163791" stores="32797.5" serial_operations="96.125" work_items="32768" kernels="8" launches="1" split_bytes_up="16384" split_bytes_down="16384" internal_bytes="114688" touched_bytes="32768"/>
    <seconds>3.67375e-06 5.86413e-05 6.01205e-05 5.92079e-05 5.69672e-05 5.8425e-05 5.91304e-05 5.85035e-05 5.85563e-05 5.83628e-05 5.79277e-05</seconds>
  </case>
  <case program="heat_diffusion" size="512x512">
    <counts operations="2.51699e+07" float_operations="1.04707e+07" vector_operations="2.51699e+07" instructions="1.57312e+06" loads="1.04707e+07" stores="2.09665e+06" serial_operations="96.0156" work_items="2.09715e+06" kernels="8" launches="1" split_bytes_up="1.04858e+06" split_bytes_down="1.04858e+06" internal_bytes="7.34003e+06" touched_bytes="2.09715e+06"/>
    <seconds>2.58388e-05 5.63081e-05 5.67098e-05 5.84977e-05 6.0143e-05 5.98595e-05 6.04478e-05 5.96193e-05 6.01253e-05 5.91396e-05 5.93902e-05</seconds>
  </case>
  <case program="k_means" size="1352">
    <counts operations="609752" integer_operations="41890" float_operations="559752" vector_operations="609752" instructions="38109.5" loads="5408.5" stores="1353.65" serial_operations="451" work_items="1352" kernels="1" launches="1" split_bytes_up="21632" split_bytes_down="1352" touched_bytes="22984"/>
    <seconds>3.39287e-06 2.21304e-05 2.23166e-05 2.21623e-05 2.17916e-05 2.19546e-05 2.19733e-05 2.20699e-05 2.23646e-05 2.27021e-05 2.29086e-05</seconds>
  </case>
  <case program="k_means" size="51968">
    <counts operations="2.34376e+07" integer_operations="1.61016e+06" float_operations="2.15157e+07" vector_operations="2.34376e+07" instructions="1.46485e+06" loads="207891" stores="52031.4" serial_operations="451" work_items="51968" kernels="1" launches="1" split_bytes_up="831488" split_bytes_down="51968" touched_bytes="883456"/>
    <seconds>2.49697e-05 2.64456e-05 2.37888e-05 2.18758e-05 2.19101e-05 2.18389e-05 2.15899e-05 2.17241e-05 2.12773e-05 2.11482e-05 2.10852e-05</seconds>
  </case>
  <case program="k_means" size="2000000">
    <counts operations="9.02e+08" integer_operations="6.19674e+07" float_operations="8.28036e+08" vector_operations="9.02e+08" instructions="5.6375e+07" loads="8.00074e+06" stores="2.00244e+06" serial_operations="451" work_items="2e+06" kernels="1" launches="1" split_bytes_up="3.2e+07" split_bytes_down="2e+06" touched_bytes="3.4e+07"/>
    <seconds>0.000919768 0.000963258 0.000862588 0.000768013 0.00066364 0.000556265 0.000442918 0.000396364 0.000466037 0.000524844 0.000585091</seconds>
  </case>
  <case program="k_means" size="4560">
    <counts operations="2.05656e+06" integer_operations="141286" float_operations="1.88792e+06" vector_operations="2.05656e+06" instructions="128535" loads="18241.7" stores="4565.56" serial_operations="451" work_items="4560" kernels="1" launches="1" split_bytes_up="72960" split_bytes_down="4560" touched_bytes="77520"/>
    <seconds>2.53262e-06 1.87272e-05 1.90866e-05 1.94781e-05 1.78014e-05 1.78107e-05 1.76842e-05 1.77157e-05 1.73869e-05 1.73748e-05 1.77482e-05</seconds>
  </case>
  <case program="k_means" size="175464">
    <counts operations="7.91343e+07" integer_operations="5.43652e+06" float_operations="7.26453e+07" vector_operations="7.91343e+07" instructions="4.94589e+06" loads="701921" stores="175678" serial_operations="451" work_items="175464" kernels="1" launches="1" split_bytes_up="2.80742e+06" split_bytes_down="175464" touched_bytes="2.98289e+06"/>
    <seconds>8.35634e-05 8.666e-05 7.72175e-05 6.76212e-05 5.77249e-05 4.97568e-05 3.86594e-05 3.85617e-05 4.37225e-05 4.87377e-05 5.38196e-05</seconds>
  </case>
  <case program="k_means" size="400">
    <counts operations="180400" integer_operations="12393.5" float_operations="165607" vector_operations="180400" instructions="11275" loads="1600.15" stores="400.488" serial_operations="451" work_items="400" kernels="1" launches="1" split_bytes_up="6400" split_bytes_down="400" touched_bytes="6800"/>
    <seconds>3.88736e-06 2.1969e-05 2.21005e-05 2.1812e-05 2.21827e-05 2.20775e-05 2.22638e-05 2.19335e-05 2.21749e-05 2.24538e-05 2.21961e-05</seconds>
  </case>
  <case program="k_means" size="15392">
    <counts operations="6.94179e+06" integer_operations="476901" float_operations="6.37256e+06" vector_operations="6.94179e+06" instructions="433862" loads="61573.7" stores="15410.8" serial_operations="451" work_items="15392" kernels="1" launches="1" split_bytes_up="246272" split_bytes_down="15392" touched_bytes="261664"/>
    <seconds>7.64284e-06 1.78256e-05 1.84943e-05 1.79214e-05 1.79804e-05 1.84637e-05 1.90088e-05 1.96665e-05 2.0065e-05 2.0434e-05 2.07914e-05</seconds>
  </case>
  <case program="k_means" size="592384">
    <counts operations="2.67165e+08" integer_operations="1.83542e+07" float_operations="2.45258e+08" vector_operations="2.67165e+08" instructions="1.66978e+07" loads="2.36976e+06" stores="593107" serial_operations="451" work_items="592384" kernels="1" launches="1" split_bytes_up="9.47814e+06" split_bytes_down="592384" touched_bytes="1.00705e+07"/>
    <seconds>0.000276795 0.000299626 0.000269017 0.00023463 0.000204093 0.000167244 0.000136239 0.000121742 0.000140237 0.000157515 0.000174379</seconds>
  </case>
  <case program="linear_regression" size="10696">
    <counts operations="278099" integer_operations="176.595" double_operations="109988" vector_operations="278099" instructions="17381.2" loads="67161.2" stores="43530.4" scattered_accesses="703.598" branches="45747.8" divergent_branches="703.598" loops="703.598" serial_operations="803.062" work_items="10872" kernels="2" launches="2" waits="1" split_bytes_up="85568" split_bytes_down="5632" touched_bytes="775744"/>
    <seconds>9.50958e-06 6.69761e-05 7.11635e-05 6.86352e-05 6.98851e-05 6.7833e-05 6.80117e-05 6.76364e-05 7.05097e-05 6.9076e-05 4.82503e-05</seconds>
  </case>
  <case program="linear_regression" size="374024">
    <counts operations="9.48892e+06" integer_operations="5875.79" double_operations="3.76854e+06" vector_operations="9.48892e+06" instructions="593057" loads="2.27095e+06" stores="1.521e+06" scattered_accesses="23410.6" branches="1.52215e+06" divergent_branches="23410.6" loops="23410.6" serial_operations="803.062" work_items="379880" kernels="2" launches="2" waits="1" split_bytes_up="2.99219e+06" split_bytes_down="187392" touched_bytes="2.71171e+07"/>
    <seconds>0.000100303 0.000103769 9.05494e-05 0.000102404 7.88899e-05 8.68121e-05 7.78049e-05 8.13189e-05 8.20485e-05 8.58045e-05 8.65373e-05</seconds>
  </case>
  <case program="linear_regression" size="1000">
    <counts operations="25257" integer_operations="15.5664" double_operations="10038.6" vector_operations="25257" instructions="1578.56" loads="6034.55" stores="4066.02" scattered_accesses="62.0204" branches="4032.55" divergent_branches="62.0204" loops="62.0204" serial_operations="779.062" work_items="1016" kernels="2" launches="2" waits="1" split_bytes_up="8000" split_bytes_down="512" exchanged_bytes="32000" touched_bytes="72512"/>
    <seconds>4.55193e-06 3.59267e-05 3.61998e-05 3.5549e-05 3.59653e-05 3.62783e-05 7.04151e-05 7.20717e-05 7.24637e-05 7.17406e-05 5.28895e-05</seconds>
  </case>
  <case program="linear_regression" size="34976">
    <counts operations="897123" integer_operations="561.892" double_operations="355627" vector_operations="897123" instructions="56070.2" loads="215583" stores="142283" scattered_accesses="2238.72" branches="145561" divergent_branches="2238.72" loops="2238.72" serial_operations="803.062" work_items="35536" kernels="2" launches="2" waits="1" split_bytes_up="279808" split_bytes_down="17920" touched_bytes="2.53619e+06"/>
    <seconds>1.55155e-05 7.10855e-05 6.89599e-05 6.96306e-05 7.06833e-05 6.83299e-05 6.99086e-05 6.80574e-05 6.9292e-05 6.93679e-05 4.97638e-05</seconds>
  </case>
  <case program="linear_regression" size="1223152">
    <counts operations="3.1007e+07" integer_operations="19184.6" double_operations="1.23161e+07" vector_operations="3.1007e+07" instructions="1.93794e+06" loads="7.41862e+06" stores="4.97394e+06" scattered_accesses="76436.3" branches="4.96987e+06" divergent_branches="76436.3" loops="76436.3" serial_operations="803.062" work_items="1.24227e+06" kernels="2" launches="2" waits="1" split_bytes_up="9.78522e+06" split_bytes_down="611840" touched_bytes="8.86788e+07"/>
    <seconds>0.000598223 0.000686072 0.000545562 0.000414651 0.000300737 0.0002095 0.000173483 0.00014233 0.000172145 0.000190596 0.000240101</seconds>
  </case>
  <case program="linear_regression" size="3272">
    <counts operations="93100" integer_operations="64.2163" double_operations="36287.2" vector_operations="93100" instructions="5818.75" loads="23186.1" stores="13356.9" scattered_accesses="255.854" branches="16635.6" divergent_branches="255.854" loops="255.854" serial_operations="803.062" work_items="3336" kernels="2" launches="2" waits="1" split_bytes_up="26176" split_bytes_down="2048" touched_bytes="237632"/>
    <seconds>7.09966e-06 3.3874e-05 6.93759e-05 6.91104e-05 7.03481e-05 7.01992e-05 7.28918e-05 6.98673e-05 7.19142e-05 7.23288e-05 5.20984e-05</seconds>
  </case>
  <case program="linear_regression" size="114376">
    <counts operations="2.90268e+06" integer_operations="1798.06" double_operations="1.15274e+06" vector_operations="2.90268e+06" instructions="181418" loads="694776" stores="465125" scattered_accesses="7163.91" branches="465796" divergent_branches="7163.91" loops="7163.91" serial_operations="803.062" work_items="116168" kernels="2" launches="2" waits="1" split_bytes_up="915008" split_bytes_down="57344" touched_bytes="8.29242e+06"/>
    <seconds>3.98307e-05 7.15932e-05 7.03007e-05 7.23214e-05 7.14631e-05 7.3473e-05 6.98262e-05 7.21109e-05 7.5567e-05 7.30621e-05 4.9699e-05</seconds>
  </case>
  <case program="lyapunov_exponent" size="127x127">
    <counts operations="1.40348e+06" integer_operations="112959" float_operations="887535" slow_operations="16137" vector_operations="1.40348e+06" instructions="87717.3" loads="161192" stores="48365" serial_operations="87.0157" work_items="32258" kernels="2" launches="1" split_bytes_up="129032" split_bytes_down="64516" internal_bytes="129032" touched_bytes="193548"/>
    <seconds>3.02263e-06 2.80002e-05 2.68713e-05 2.63786e-05 2.63493e-05 2.65009e-05 2.65642e-05 2.57204e-05 2.65222e-05 2.61741e-05 2.6228e-05</seconds>
  </case>
  <case program="lyapunov_exponent" size="1000x1000">
    <counts operations="8.7002e+07" integer_operations="7.00289e+06" float_operations="5.50227e+07" slow_operations="1.00041e+06" vector_operations="8.7002e+07" instructions="5.43762e+06" loads="9.9905e+06" stores="2.99581e+06" serial_operations="87.002" work_items="2e+06" kernels="2" launches="1" split_bytes_up="8e+06" split_bytes_down="4e+06" internal_bytes="8e+06" touched_bytes="1.2e+07"/>
    <seconds>8.29124e-05 8.83493e-05 7.87713e-05 7.28083e-05 6.41818e-05 7.86829e-05 9.3573e-05 0.000109971 0.000122372 0.00013729 0.000152279</seconds>
  </case>
  <case program="lyapunov_exponent" size="32x32">
    <counts operations="89152" integer_operations="7173.6" float_operations="56364" slow_operations="1024.8" vector_operations="89152" instructions="5572" loads="10245.6" stores="3080.45" serial_operations="87.0625" work_items="2048" kernels="2" launches="1" split_bytes_up="8192" split_bytes_down="4096" internal_bytes="8192" touched_bytes="12288"/>
    <seconds>2.46941e-06 2.78155e-05 2.7166e-05 2.70972e-05 2.71208e-05 2.73648e-05 2.71992e-05 2.70921e-05 2.78823e-05 2.81305e-05 2.87501e-05</seconds>
  </case>
  <case program="lyapunov_exponent" size="256x256">
    <counts operations="5.70214e+06" integer_operations="458957" float_operations="3.60609e+06" slow_operations="65565.3" vector_operations="5.70214e+06" instructions="356384" loads="654832" stores="196412" serial_operations="87.0078" work_items="131072" kernels="2" launches="1" split_bytes_up="524288" split_bytes_down="262144" internal_bytes="524288" touched_bytes="786432"/>
    <seconds>6.49866e-06 2.78407e-05 2.69583e-05 2.7918e-05 2.71049e-05 2.75116e-05 2.76781e-05 2.75496e-05 2.78091e-05 2.7774e-05 2.75092e-05</seconds>
  </case>
  <case program="lyapunov_exponent" size="2000x2000">
    <counts operations="3.48004e+08" integer_operations="2.80114e+07" float_operations="2.20089e+08" slow_operations="4.00162e+06" vector_operations="3.48004e+08" instructions="2.17502e+07" loads="3.9961e+07" stores="1.19824e+07" serial_operations="87.001" work_items="8e+06" kernels="2" launches="1" split_bytes_up="3.2e+07" split_bytes_down="1.6e+07" internal_bytes="3.2e+07" touched_bytes="4.8e+07"/>
    <seconds>0.000331433 0.000345368 0.000345232 0.000281352 0.000250534 0.000302579 0.000364449 0.000424273 0.000483929 0.000541504 0.000596471</seconds>
  </case>
  <case program="lyapunov_exponent" size="64x64">
    <counts operations="356480" integer_operations="28688.9" float_operations="225413" slow_operations="4098.42" vector_operations="356480" instructions="22280" loads="40950.8" stores="12295.5" serial_operations="87.0312" work_items="8192" kernels="2" launches="1" split_bytes_up="32768" split_bytes_down="16384" internal_bytes="32768" touched_bytes="49152"/>
    <seconds>7.44714e-06 2.61026e-05 2.63693e-05 2.65021e-05 2.6746e-05 2.69765e-05 2.69804e-05 2.71338e-05 2.48069e-05 2.47492e-05 2.46085e-05</seconds>
  </case>
  <case program="lyapunov_exponent" size="504x504">
    <counts operations="2.21004e+07" integer_operations="1.77887e+06" float_operations="1.39768e+07" slow_operations="254124" vector_operations="2.21004e+07" instructions="1.38128e+06" loads="2.53787e+06" stores="761087" serial_operations="87.004" work_items="508032" kernels="2" launches="1" split_bytes_up="2.03213e+06" split_bytes_down="1.01606e+06" internal_bytes="2.03213e+06" touched_bytes="3.04819e+06"/>
    <seconds>2.29591e-05 2.76184e-05 2.81502e-05 2.90582e-05 2.86731e-05 3.02448e-05 2.92271e-05 2.99658e-05 3.36279e-05 3.74901e-05 4.1058e-05</seconds>
  </case>
  <case program="lyapunov_exponent" size="16x16">
    <counts operations="22304" integer_operations="1794.08" float_operations="14096.4" slow_operations="256.298" vector_operations="22304" instructions="1394" loads="2565.38" stores="773.402" serial_operations="87.125" work_items="512" kernels="2" launches="1" split_bytes_up="2048" split_bytes_down="1024" internal_bytes="2048" touched_bytes="3072"/>
    <seconds>4.82584e-06 2.7405e-05 2.77508e-05 2.79782e-05 2.84807e-05 2.81602e-05 2.83359e-05 2.83377e-05 2.83483e-05 2.8034e-05 2.82243e-05</seconds>
  </case>
  <case program="mandelbrot" size="8x8">
    <counts operations="89864" integer_operations="25611.2" float_operations="57602.8" vector_operations="89864" instructions="5616.5" loads="127.607" stores="63.9832" branches="6398.32" divergent_branches="6398.32" loops="63.9832" unknown_loops="63.9832" unknown_operations="89594.4" serial_operations="1404.12" work_items="64" kernels="1" launches="1" split_bytes_up="512" split_bytes_down="128" touched_bytes="640"/>
    <seconds>9.23443e-06 2.1775e-05 2.14629e-05 2.13504e-05 2.13627e-05 2.14317e-05 2.15974e-05 2.13733e-05 2.11887e-05 2.16495e-05 2.16661e-05</seconds>
  </case>
  <case program="mandelbrot" size="57x57">
    <counts operations="4.56165e+06" integer_operations="1.30007e+06" float_operations="2.92402e+06" vector_operations="4.56165e+06" instructions="285103" loads="6477.55" stores="3247.9" branches="324790" divergent_branches="324790" loops="3247.9" unknown_loops="3247.9" unknown_operations="4.54797e+06" serial_operations="1404.02" work_items="3249" kernels="1" launches="1" split_bytes_up="25992" split_bytes_down="6498" touched_bytes="32490"/>
    <seconds>2.50247e-05 2.48661e-05 2.39565e-05 2.32515e-05 2.33251e-05 2.36653e-05 2.37684e-05 2.38699e-05 2.38251e-05 2.35186e-05 2.38281e-05</seconds>
  </case>
  <case program="mandelbrot" size="400x400">
    <counts operations="2.2464e+08" integer_operations="6.40225e+07" float_operations="1.43994e+08" vector_operations="2.2464e+08" instructions="1.404e+07" loads="318989" stores="159944" branches="1.59944e+07" divergent_branches="1.59944e+07" loops="159944" unknown_loops="159944" unknown_operations="2.23966e+08" serial_operations="1404" work_items="160000" kernels="1" launches="1" split_bytes_up="1.28e+06" split_bytes_down="320000" touched_bytes="1.6e+06"/>
    <seconds>0.000766076 0.000769716 0.000688396 0.000620968 0.000592436 0.00052348 0.000454699 0.000363256 0.000250252 0.000128096 2.7402e-05</seconds>
  </case>
  <case program="mandelbrot" size="15x15">
    <counts operations="315915" integer_operations="90035.8" float_operations="202502" vector_operations="315915" instructions="19744.7" loads="448.599" stores="224.931" branches="22493.1" divergent_branches="22493.1" loops="224.931" unknown_loops="224.931" unknown_operations="314967" serial_operations="1404.07" work_items="225" kernels="1" launches="1" split_bytes_up="1800" split_bytes_down="450" touched_bytes="2250"/>
    <seconds>3.1007e-06 2.29795e-05 2.27056e-05 2.23864e-05 2.22077e-05 2.23607e-05 2.21603e-05 2.2076e-05 2.20216e-05 2.20452e-05 2.25541e-05</seconds>
  </case>
  <case program="mandelbrot" size="109x109">
    <counts operations="1.6681e+07" integer_operations="4.75409e+06" float_operations="1.06925e+07" vector_operations="1.6681e+07" instructions="1.04256e+06" loads="23687.1" stores="11876.9" branches="1.18769e+06" divergent_branches="1.18769e+06" loops="11876.9" unknown_loops="11876.9" unknown_operations="1.6631e+07" serial_operations="1404.01" work_items="11881" kernels="1" launches="1" split_bytes_up="95048" split_bytes_down="23762" touched_bytes="118810"/>
    <seconds>8.14101e-05 8.35395e-05 7.43157e-05 6.43514e-05 5.49374e-05 4.828e-05 3.73289e-05 2.87988e-05 2.01661e-05 2.0051e-05 2.00417e-05</seconds>
  </case>
  <case program="mandelbrot" size="768x768">
    <counts operations="8.28114e+08" integer_operations="2.36012e+08" float_operations="5.30821e+08" vector_operations="8.28114e+08" instructions="5.17571e+07" loads="1.17592e+06" stores="589617" branches="5.89617e+07" divergent_branches="5.89617e+07" loops="589617" unknown_loops="589617" unknown_operations="8.25629e+08" serial_operations="1404" work_items="589824" kernels="1" launches="1" split_bytes_up="4.71859e+06" split_bytes_down="1.17965e+06" touched_bytes="5.89824e+06"/>
    <seconds>0.00303595 0.00361015 0.00334996 0.00276118 0.00226233 0.00161918 0.0012998 0.00109712 0.000806773 0.000430945 8.96956e-05</seconds>
  </case>
  <case program="mandelbrot" size="29x29">
    <counts operations="1.18079e+06" integer_operations="336526" float_operations="756888" vector_operations="1.18079e+06" instructions="73799.6" loads="1676.73" stores="840.725" branches="84072.5" divergent_branches="84072.5" loops="840.725" unknown_loops="840.725" unknown_operations="1.17725e+06" serial_operations="1404.03" work_items="841" kernels="1" launches="1" split_bytes_up="6728" split_bytes_down="1682" touched_bytes="8410"/>
    <seconds>6.89581e-06 2.27313e-05 2.25552e-05 2.2656e-05 2.24651e-05 2.22135e-05 2.22632e-05 2.25201e-05 2.27332e-05 2.27083e-05 2.28685e-05</seconds>
  </case>
  <case program="mandelbrot" size="208x208">
    <counts operations="6.07429e+07" integer_operations="1.73117e+07" float_operations="3.89362e+07" vector_operations="6.07429e+07" instructions="3.79643e+06" loads="86254.9" stores="43248.9" branches="4.32489e+06" divergent_branches="4.32489e+06" loops="43248.9" unknown_loops="43248.9" unknown_operations="6.05606e+07" serial_operations="1404" work_items="43264" kernels="1" launches="1" split_bytes_up="346112" split_bytes_down="86528" touched_bytes="432640"/>
    <seconds>0.000236912 0.000263213 0.00024232 0.000222785 0.000198211 0.000171498 0.000139211 0.000104655 7.18376e-05 3.73413e-05 2.06933e-05</seconds>
  </case>
  <case program="materials" size="17x17">
    <counts operations="398837" integer_operations="149165" float_operations="205800" double_operations="6939.76" slow_operations="3757.04" vector_operations="398837" instructions="24927.3" loads="289.157" stores="1156.63" branches="2313.25" divergent_branches="2313.25" serial_operations="1380.06" work_items="289" kernels="1" launches="1" split_bytes_up="578" split_bytes_down="1156" touched_bytes="2890"/>
    <seconds>7.71319e-06 2.93462e-05 2.95624e-05 2.94696e-05 2.94908e-05 2.93541e-05 2.92904e-05 2.93108e-05 2.91487e-05 2.88805e-05 2.92574e-05</seconds>
  </case>
  <case program="materials" size="152x152">
    <counts operations="3.18837e+07" integer_operations="1.19245e+07" float_operations="1.6452e+07" double_operations="554776" slow_operations="300344" vector_operations="3.18837e+07" instructions="1.99273e+06" loads="23115.7" stores="92462.6" branches="184925" divergent_branches="184925" serial_operations="1380.01" work_items="23104" kernels="1" launches="1" split_bytes_up="46208" split_bytes_down="92416" touched_bytes="231040"/>
    <seconds>2.60336e-05 2.77944e-05 2.86604e-05 2.95996e-05 3.02413e-05 3.03651e-05 2.88909e-05 2.8756e-05 2.84232e-05 2.87367e-05 2.83298e-05</seconds>
  </case>
  <case program="materials" size="1400x1400">
    <counts operations="2.7048e+09" integer_operations="1.0116e+09" float_operations="1.39568e+09" double_operations="4.70635e+07" slow_operations="2.54792e+07" vector_operations="2.7048e+09" instructions="1.6905e+08" loads="1.96098e+06" stores="7.84392e+06" branches="1.56878e+07" divergent_branches="1.56878e+07" serial_operations="1380" work_items="1.96e+06" kernels="1" launches="1" split_bytes_up="3.92e+06" split_bytes_down="7.84e+06" touched_bytes="1.96e+07"/>
    <seconds>0.00147252 0.001208 0.00140865 0.00135228 0.00118439 0.000982549 0.00074623 0.000599806 0.000372098 0.000223249 0.000150624</seconds>
  </case>
  <case program="materials" size="35x35">
    <counts operations="1.69054e+06" integer_operations="632260" float_operations="872316" double_operations="29415.3" slow_operations="15924.8" vector_operations="1.69054e+06" instructions="105658" loads="1225.64" stores="4902.55" branches="9805.1" divergent_branches="9805.1" serial_operations="1380.03" work_items="1225" kernels="1" launches="1" split_bytes_up="2450" split_bytes_down="4900" touched_bytes="12250"/>
    <seconds>2.64636e-06 2.97165e-05 2.9488e-05 2.94274e-05 2.96836e-05 2.97739e-05 3.02115e-05 3.01757e-05 3.05496e-05 2.99723e-05 2.96995e-05</seconds>
  </case>
  <case program="materials" size="320x320">
    <counts operations="1.41312e+08" integer_operations="5.28508e+07" float_operations="7.29172e+07" double_operations="2.45883e+06" slow_operations="1.33116e+06" vector_operations="1.41312e+08" instructions="8.83202e+06" loads="102451" stores="409806" branches="819611" divergent_branches="819611" serial_operations="1380" work_items="102400" kernels="1" launches="1" split_bytes_up="204800" split_bytes_down="409600" touched_bytes="1.024e+06"/>
    <seconds>9.82918e-05 0.000105917 8.43681e-05 7.03041e-05 6.9442e-05 5.44451e-05 4.82053e-05 3.93459e-05 3.05223e-05 3.01595e-05 3.01204e-05</seconds>
  </case>
  <case program="materials" size="8x8">
    <counts operations="88328" integer_operations="33034.7" float_operations="45577.2" double_operations="1536.91" slow_operations="832.05" vector_operations="88328" instructions="5520.5" loads="64.0378" stores="256.151" branches="512.302" divergent_branches="512.302" serial_operations="1380.12" work_items="64" kernels="1" launches="1" split_bytes_up="128" split_bytes_down="256" touched_bytes="640"/>
    <seconds>2.75299e-06 2.90528e-05 2.91356e-05 2.91722e-05 2.91971e-05 2.89805e-05 2.91268e-05 2.94515e-05 2.94053e-05 2.94121e-05 3.00657e-05</seconds>
  </case>
  <case program="materials" size="73x73">
    <counts operations="7.35409e+06" integer_operations="2.75043e+06" float_operations="3.79471e+06" double_operations="127961" slow_operations="69275.6" vector_operations="7.35409e+06" instructions="459631" loads="5331.72" stores="21326.9" branches="42653.7" divergent_branches="42653.7" serial_operations="1380.01" work_items="5329" kernels="1" launches="1" split_bytes_up="10658" split_bytes_down="21316" touched_bytes="53290"/>
    <seconds>5.0569e-06 3.04912e-05 3.08722e-05 3.00108e-05 3.01767e-05 3.04365e-05 3.11334e-05 3.09064e-05 3.11183e-05 3.09872e-05 3.138e-05</seconds>
  </case>
  <case program="materials" size="672x672">
    <counts operations="6.23187e+08" integer_operations="2.33072e+08" float_operations="3.21564e+08" double_operations="1.08434e+07" slow_operations="5.87042e+06" vector_operations="6.23187e+08" instructions="3.89492e+07" loads="451810" stores="1.80724e+06" branches="3.61448e+06" divergent_branches="3.61448e+06" serial_operations="1380" work_items="451584" kernels="1" launches="1" split_bytes_up="903168" split_bytes_down="1.80634e+06" touched_bytes="4.51584e+06"/>
    <seconds>0.000383849 0.000354823 0.000357156 0.00032224 0.000283336 0.000226629 0.000182942 0.000150129 0.000109953 5.70059e-05 3.77253e-05</seconds>
  </case>
  <case program="matrix_chain" size="36x36">
    <counts operations="386316" float_operations="96848.9" vector_operations="386316" instructions="24144.8" loads="191096" stores="2239.27" scattered_accesses="1296.79" branches="94247.5" loops="942.475" serial_operations="298.083" work_items="3888" kernels="3" launches="3" replicated_bytes_up="5184" split_bytes_down="5184" exchanged_bytes="10368" touched_bytes="31104"/>
    <seconds>1.95938e-05 6.39998e-05 6.27586e-05 6.36373e-05 6.48517e-05 6.60192e-05 6.56953e-05 6.24043e-05 8.32197e-05 8.29216e-05 4.01988e-05</seconds>
  </case>
  <case program="matrix_chain" size="192x192">
    <counts operations="5.69923e+07" float_operations="1.42097e+07" vector_operations="5.69923e+07" instructions="3.56202e+06" loads="2.83456e+07" stores="178108" scattered_accesses="36748.4" branches="1.4136e+07" loops="141360" serial_operations="1546.02" work_items="110592" kernels="3" launches="3" replicated_bytes_up="147456" split_bytes_down="147456" exchanged_bytes="294912" touched_bytes="884736"/>
    <seconds>6.40868e-05 9.04185e-05 8.73389e-05 8.46775e-05 8.25584e-05 8.17052e-05 7.87011e-05 7.91986e-05 7.7131e-05 7.70094e-05 4.06546e-05</seconds>
  </case>
  <case program="matrix_chain" size="12x12">
    <counts operations="15300" float_operations="3883.28" vector_operations="15300" instructions="956.25" loads="7474.86" stores="181.332" scattered_accesses="145.416" branches="3591.58" loops="35.9158" serial_operations="106.25" work_items="432" kernels="3" launches="3" replicated_bytes_up="576" split_bytes_down="576" exchanged_bytes="1152" touched_bytes="3456"/>
    <seconds>3.88018e-06 9.7457e-05 8.72909e-05 8.29837e-05 8.6509e-05 8.07974e-05 8.0296e-05 8.25512e-05 8.24701e-05 7.84131e-05 3.90939e-05</seconds>
  </case>
  <case program="matrix_chain" size="63x63">
    <counts operations="2.04026e+06" float_operations="510029" vector_operations="2.04026e+06" instructions="127516" loads="1.01211e+06" stores="8984.36" scattered_accesses="3963.58" branches="502078" loops="5020.78" serial_operations="514.048" work_items="11907" kernels="3" launches="3" replicated_bytes_up="15876" split_bytes_down="15876" exchanged_bytes="31752" touched_bytes="95256"/>
    <seconds>4.18187e-05 7.7306e-05 6.98812e-05 7.1412e-05 6.57262e-05 6.79843e-05 6.44687e-05 6.44022e-05 6.35034e-05 6.31364e-05 4.15345e-05</seconds>
  </case>
  <case program="matrix_chain" size="328x328">
    <counts operations="2.83377e+08" float_operations="7.06152e+07" vector_operations="2.83377e+08" instructions="1.77111e+07" loads="1.41015e+08" stores="811209" scattered_accesses="107208" branches="7.04001e+07" loops="704001" serial_operations="2634.01" work_items="322752" kernels="3" launches="3" replicated_bytes_up="430336" split_bytes_down="430336" exchanged_bytes="860672" touched_bytes="2.58202e+06"/>
    <seconds>0.000330232 0.000336547 0.000315828 0.000295092 0.000261211 0.000244998 0.000216402 0.000164479 0.000137614 0.000122379 5.32409e-05</seconds>
  </case>
  <case program="matrix_chain" size="21x21">
    <counts operations="78561" float_operations="19785.7" vector_operations="78561" instructions="4910.06" loads="38683.3" stores="631.698" scattered_accesses="442.722" branches="18897.6" loops="188.976" serial_operations="178.143" work_items="1323" kernels="3" launches="3" replicated_bytes_up="1764" split_bytes_down="1764" exchanged_bytes="3528" touched_bytes="10584"/>
    <seconds>1.60221e-05 7.98774e-05 8.23491e-05 8.49404e-05 8.17211e-05 8.33255e-05 8.76005e-05 8.5237e-05 8.36227e-05 8.60656e-05 3.96445e-05</seconds>
  </case>
  <case program="matrix_chain" size="110x110">
    <counts operations="1.07693e+07" float_operations="2.68767e+06" vector_operations="1.07693e+07" instructions="673083" loads="5.35113e+06" stores="38704.4" scattered_accesses="12069.9" branches="2.66346e+06" loops="26634.6" serial_operations="890.027" work_items="36300" kernels="3" launches="3" replicated_bytes_up="48400" split_bytes_down="48400" exchanged_bytes="96800" touched_bytes="290400"/>
    <seconds>2.8377e-05 6.49116e-05 6.27636e-05 6.33987e-05 6.48934e-05 7.17916e-05 6.80649e-05 6.60523e-05 6.57316e-05 8.85143e-05 3.80192e-05</seconds>
  </case>
  <case program="matrix_chain" size="576x576">
    <counts operations="1.53214e+09" float_operations="3.81671e+08" vector_operations="1.53214e+09" instructions="9.5759e+07" loads="7.62679e+08" stores="4.14062e+06" scattered_accesses="330544" branches="3.81008e+08" loops="3.81008e+06" serial_operations="4618.01" work_items="995328" kernels="3" launches="3" replicated_bytes_up="1.3271e+06" split_bytes_down="1.3271e+06" exchanged_bytes="2.65421e+06" touched_bytes="7.96262e+06"/>
    <seconds>0.00114527 0.000989935 0.000982303 0.000847299 0.000788666 0.000716991 0.00058947 0.00052733 0.000434233 0.0003413 0.000169002</seconds>
  </case>
  <case program="matrix_multiply" size="81x81">
    <counts operations="2.13897e+06" float_operations="532603" vector_operations="2.13897e+06" instructions="133685" loads="1.06521e+06" stores="5326.03" branches="532603" loops="5326.03" serial_operations="326.012" work_items="6561" kernels="1" launches="1" replicated_bytes_up="26244" split_bytes_down="26244" touched_bytes="52488"/>
    <seconds>2.14708e-06 2.43388e-05 2.33806e-05 2.41369e-05 2.36622e-05 2.35795e-05 2.39165e-05 2.36145e-05 2.38798e-05 2.37112e-05 2.34489e-05</seconds>
  </case>
  <case program="matrix_multiply" size="408x408">
    <counts operations="2.72003e+08" float_operations="6.77286e+07" vector_operations="2.72003e+08" instructions="1.70002e+07" loads="1.35457e+08" stores="677286" branches="6.77286e+07" loops="677286" serial_operations="1634" work_items="166464" kernels="1" launches="1" replicated_bytes_up="665856" split_bytes_down="665856" touched_bytes="1.33171e+06"/>
    <seconds>0.000261128 0.000248633 0.000239303 0.000195957 0.000172733 0.000147758 0.000123049 9.26276e-05 6.51114e-05 3.52782e-05 3.62315e-05</seconds>
  </case>
  <case program="matrix_multiply" size="27x27">
    <counts operations="80217" float_operations="19974" vector_operations="80217" instructions="5013.56" loads="39948.1" stores="199.74" branches="19974" loops="199.74" serial_operations="110.037" work_items="729" kernels="1" launches="1" replicated_bytes_up="2916" split_bytes_down="2916" touched_bytes="5832"/>
    <seconds>2.24943e-06 2.14756e-05 2.17285e-05 2.18722e-05 2.19415e-05 2.26016e-05 2.18763e-05 2.1633e-05 2.15996e-05 2.17528e-05 2.16875e-05</seconds>
  </case>
  <case program="matrix_multiply" size="136x136">
    <counts operations="1.0099e+07" float_operations="2.51464e+06" vector_operations="1.0099e+07" instructions="631184" loads="5.02928e+06" stores="25146.4" branches="2.51464e+06" loops="25146.4" serial_operations="546.007" work_items="18496" kernels="1" launches="1" replicated_bytes_up="73984" split_bytes_down="73984" touched_bytes="147968"/>
    <seconds>9.20386e-06 2.0294e-05 1.98539e-05 1.97193e-05 1.99535e-05 1.97551e-05 1.97131e-05 1.98447e-05 1.9896e-05 1.98868e-05 1.99741e-05</seconds>
  </case>
  <case program="matrix_multiply" size="704x704">
    <counts operations="1.39665e+09" float_operations="3.47765e+08" vector_operations="1.39665e+09" instructions="8.72904e+07" loads="6.9553e+08" stores="3.47765e+06" branches="3.47765e+08" loops="3.47765e+06" serial_operations="2818" work_items="495616" kernels="1" launches="1" replicated_bytes_up="1.98246e+06" split_bytes_down="1.98246e+06" touched_bytes="3.96493e+06"/>
    <seconds>0.000793667 0.00129355 0.00120462 0.00104748 0.000911671 0.000750719 0.000607752 0.000457719 0.000309582 0.000170679 0.00012542</seconds>
  </case>
  <case program="matrix_multiply" size="47x47">
    <counts operations="419757" float_operations="104519" vector_operations="419757" instructions="26234.8" loads="209039" stores="1045.19" branches="104519" loops="1045.19" serial_operations="190.021" work_items="2209" kernels="1" launches="1" replicated_bytes_up="8836" split_bytes_down="8836" touched_bytes="17672"/>
    <seconds>6.28054e-06 2.35101e-05 2.2988e-05 2.28942e-05 2.31426e-05 2.29776e-05 2.28751e-05 2.23528e-05 2.24877e-05 2.2112e-05 2.2312e-05</seconds>
  </case>
  <case program="matrix_multiply" size="240x240">
    <counts operations="5.54114e+07" float_operations="1.37974e+07" vector_operations="5.54114e+07" instructions="3.46322e+06" loads="2.75949e+07" stores="137974" branches="1.37974e+07" loops="137974" serial_operations="962.004" work_items="57600" kernels="1" launches="1" replicated_bytes_up="230400" split_bytes_down="230400" touched_bytes="460800"/>
    <seconds>3.04266e-05 3.1277e-05 3.03577e-05 2.50738e-05 2.32796e-05 2.12864e-05 2.13658e-05 2.17048e-05 2.16829e-05 2.15473e-05 2.13905e-05</seconds>
  </case>
  <case program="matrix_multiply" size="16x16">
    <counts operations="16912" float_operations="4211.09" vector_operations="16912" instructions="1057" loads="8422.18" stores="42.1109" branches="4211.09" loops="42.1109" serial_operations="66.0625" work_items="256" kernels="1" launches="1" replicated_bytes_up="1024" split_bytes_down="1024" touched_bytes="2048"/>
    <seconds>3.69469e-06 2.15948e-05 2.15287e-05 2.1393e-05 2.12835e-05 2.12443e-05 2.11925e-05 2.08051e-05 2.07221e-05 2.09466e-05 2.08621e-05</seconds>
  </case>
  <case program="median_filter" size="64x64">
    <counts operations="168000" integer_operations="122976" vector_operations="168000" instructions="2625" loads="36792" stores="4099.2" serial_operations="41.0156" work_items="4096" kernels="1" launches="1" split_bytes_up="4096" split_bytes_down="4096" touched_bytes="8192"/>
    <seconds>3.44535e-06 2.27199e-05 2.26903e-05 2.21675e-05 2.2136e-05 2.2538e-05 2.23396e-05 2.25249e-05 2.24012e-05 2.23959e-05 2.23887e-05</seconds>
  </case>
  <case program="median_filter" size="432x432">
    <counts operations="7.65202e+06" integer_operations="5.60128e+06" vector_operations="7.65202e+06" instructions="119563" loads="1.67579e+06" stores="186709" serial_operations="41.0023" work_items="186624" kernels="1" launches="1" split_bytes_up="186624" split_bytes_down="186624" touched_bytes="373248"/>
    <seconds>3.52061e-06 2.02983e-05 1.86708e-05 1.9045e-05 1.92399e-05 1.9291e-05 1.96021e-05 1.96927e-05 1.99811e-05 1.98864e-05 1.97571e-05</seconds>
  </case>
  <case program="median_filter" size="2960x2960">
    <counts operations="3.59229e+08" integer_operations="2.62955e+08" vector_operations="3.59229e+08" instructions="5.61295e+06" loads="7.86711e+07" stores="8.76518e+06" serial_operations="41.0003" work_items="8.7616e+06" kernels="1" launches="1" split_bytes_up="8.7616e+06" split_bytes_down="8.7616e+06" touched_bytes="1.75232e+07"/>
    <seconds>0.000100401 9.95511e-05 0.000102935 8.45561e-05 7.97444e-05 9.29945e-05 0.000110711 0.000127752 0.000145708 0.000162773 0.000178916</seconds>
  </case>
  <case program="median_filter" size="121x121">
    <counts operations="600402" integer_operations="439494" vector_operations="600402" instructions="9381.28" loads="131488" stores="14649.8" serial_operations="41.0083" work_items="14641" kernels="1" launches="1" split_bytes_up="14641" split_bytes_down="14641" touched_bytes="29282"/>
    <seconds>6.75171e-06 2.23246e-05 2.22088e-05 2.22817e-05 2.22774e-05 2.18058e-05 2.19716e-05 2.23705e-05 2.25121e-05 2.2633e-05 2.25606e-05</seconds>
  </case>
  <case program="median_filter" size="824x824">
    <counts operations="2.78388e+07" integer_operations="2.0378e+07" vector_operations="2.78388e+07" instructions="434982" loads="6.09671e+06" stores="679268" serial_operations="41.0012" work_items="678976" kernels="1" launches="1" split_bytes_up="678976" split_bytes_down="678976" touched_bytes="1.35795e+06"/>
    <seconds>8.99375e-06 1.96395e-05 2.05955e-05 2.15467e-05 2.19123e-05 2.22099e-05 2.20953e-05 2.20453e-05 2.19052e-05 2.21362e-05 2.22176e-05</seconds>
  </case>
  <case program="median_filter" size="5600x5600">
    <counts operations="1.28577e+09" integer_operations="9.4118e+08" vector_operations="1.28577e+09" instructions="2.00901e+07" loads="2.81583e+08" stores="3.13727e+07" serial_operations="41.0002" work_items="3.136e+07" kernels="1" launches="1" split_bytes_up="3.136e+07" split_bytes_down="3.136e+07" touched_bytes="6.272e+07"/>
    <seconds>0.000360179 0.000430873 0.000364908 0.000307454 0.000304112 0.000358957 0.000399955 0.000447411 0.00050331 0.000564171 0.000622153</seconds>
  </case>
  <case program="median_filter" size="232x232">
    <counts operations="2.20702e+06" integer_operations="1.61554e+06" vector_operations="2.20702e+06" instructions="34484.6" loads="483336" stores="53851.2" serial_operations="41.0043" work_items="53824" kernels="1" launches="1" split_bytes_up="53824" split_bytes_down="53824" touched_bytes="107648"/>
    <seconds>2.27523e-06 2.00269e-05 2.05119e-05 2.08105e-05 2.11324e-05 1.88435e-05 1.93564e-05 1.96073e-05 1.97755e-05 1.94633e-05 1.949e-05</seconds>
  </case>
  <case program="median_filter" size="1560x1560">
    <counts operations="9.97792e+07" integer_operations="7.30383e+07" vector_operations="9.97792e+07" instructions="1.55905e+06" loads="2.18516e+07" stores="2.43461e+06" serial_operations="41.0006" work_items="2.4336e+06" kernels="1" launches="1" split_bytes_up="2.4336e+06" split_bytes_down="2.4336e+06" touched_bytes="4.8672e+06"/>
    <seconds>3.23042e-05 3.31493e-05 2.95038e-05 2.69062e-05 2.48371e-05 2.86178e-05 3.34367e-05 3.90857e-05 4.42015e-05 4.93238e-05 5.35285e-05</seconds>
  </case>
  <case program="mersenne_twister" size="3952">
    <counts operations="227150" integer_operations="82909.8" vector_operations="227150" instructions="14196.9" loads="17467.8" stores="13106.6" scattered_accesses="8745.27" branches="13106.6" loops="13.9924" serial_operations="32450" work_items="7" kernels="1" launches="1" split_bytes_up="15808" split_bytes_down="17472" touched_bytes="33280"/>
    <seconds>2.07714e-06 3.8567e-05 3.85815e-05 4.28464e-05 4.38063e-05 4.37707e-05 4.45549e-05 4.51212e-05 4.54041e-05 4.54134e-05 4.56533e-05</seconds>
  </case>
  <case program="mersenne_twister" size="125760">
    <counts operations="6.5549e+06" integer_operations="2.39254e+06" vector_operations="6.5549e+06" instructions="409681" loads="504072" stores="378218" scattered_accesses="252364" branches="378218" loops="403.782" serial_operations="32450" work_items="202" kernels="1" launches="1" split_bytes_up="503040" split_bytes_down="504192" touched_bytes="1.00723e+06"/>
    <seconds>8.39732e-06 5.02677e-05 6.1697e-05 6.4062e-05 6.23212e-05 6.29758e-05 6.3121e-05 6.32018e-05 6.3483e-05 6.39516e-05 6.4026e-05</seconds>
  </case>
  <case program="mersenne_twister" size="4000000">
    <counts operations="2.08037e+08" integer_operations="7.59335e+07" vector_operations="2.08037e+08" instructions="1.30023e+07" loads="1.5998e+07" stores="1.20037e+07" scattered_accesses="8.00942e+06" branches="1.20037e+07" loops="12815.1" serial_operations="32450" work_items="6411" kernels="1" launches="1" split_bytes_up="1.6e+07" split_bytes_down="1.60019e+07" touched_bytes="3.20019e+07"/>
    <seconds>0.000225147 0.000279405 0.000211922 0.000185274 0.000158788 0.000165296 0.000195634 0.000228069 0.000259417 0.000291266 0.000320844</seconds>
  </case>
  <case program="mersenne_twister" size="12528">
    <counts operations="681450" integer_operations="248729" vector_operations="681450" instructions="42590.6" loads="52403.5" stores="39319.7" scattered_accesses="26235.8" branches="39319.7" loops="41.9773" serial_operations="32450" work_items="21" kernels="1" launches="1" split_bytes_up="50112" split_bytes_down="52416" touched_bytes="102528"/>
    <seconds>7.73367e-06 4.27596e-05 4.42634e-05 4.53043e-05 4.58359e-05 4.67276e-05 4.75434e-05 4.81526e-05 4.92267e-05 5.04047e-05 5.21347e-05</seconds>
  </case>
  <case program="mersenne_twister" size="398464">
    <counts operations="2.07356e+07" integer_operations="7.56848e+06" vector_operations="2.07356e+07" instructions="1.29597e+06" loads="1.59456e+06" stores="1.19644e+06" scattered_accesses="798319" branches="1.19644e+06" loops="1277.31" serial_operations="32450" work_items="639" kernels="1" launches="1" split_bytes_up="1.59386e+06" split_bytes_down="1.59494e+06" touched_bytes="3.1888e+06"/>
    <seconds>2.23629e-05 6.67585e-05 6.72424e-05 6.70151e-05 6.66431e-05 6.77399e-05 6.80544e-05 6.9958e-05 7.00867e-05 7.31116e-05 7.56945e-05</seconds>
  </case>
  <case program="mersenne_twister" size="1248">
    <counts operations="64900" integer_operations="23688.5" vector_operations="64900" instructions="4056.25" loads="4990.81" stores="3744.73" scattered_accesses="2498.65" branches="3744.73" loops="3.99784" serial_operations="32450" work_items="2" kernels="1" launches="1" split_bytes_up="4992" split_bytes_down="4992" touched_bytes="9984"/>
    <seconds>6.03664e-06 6.12185e-06 6.32368e-06 3.92447e-05 3.93383e-05 3.92523e-05 3.93693e-05 3.93172e-05 3.98383e-05 3.96762e-05 3.96292e-05</seconds>
  </case>
  <case program="mersenne_twister" size="39696">
    <counts operations="2.0768e+06" integer_operations="758032" vector_operations="2.0768e+06" instructions="129800" loads="159706" stores="119831" scattered_accesses="79956.8" branches="119831" loops="127.931" serial_operations="32450" work_items="64" kernels="1" launches="1" split_bytes_up="158784" split_bytes_down="159744" touched_bytes="318528"/>
    <seconds>1.22886e-05 4.45767e-05 4.67838e-05 5.01712e-05 5.99344e-05 6.78202e-05 6.18565e-05 6.17629e-05 6.15966e-05 6.13608e-05 6.78686e-05</seconds>
  </case>
  <case program="mersenne_twister" size="1262480">
    <counts operations="6.56788e+07" integer_operations="2.39728e+07" vector_operations="6.56788e+07" instructions="4.10492e+06" loads="5.0507e+06" stores="3.78967e+06" scattered_accesses="2.52863e+06" branches="3.78967e+06" loops="4045.81" serial_operations="32450" work_items="2024" kernels="1" launches="1" split_bytes_up="5.04992e+06" split_bytes_down="5.0519e+06" touched_bytes="1.01018e+07"/>
    <seconds>6.92834e-05 7.4566e-05 6.50207e-05 7.52564e-05 7.84961e-05 7.91333e-05 7.56017e-05 8.00439e-05 8.60873e-05 9.62404e-05 0.000105064</seconds>
  </case>
  <case program="molecular_dynamics" size="240">
    <counts operations="1.31376e+06" integer_operations="179175" float_operations="595641" slow_operations="29746.1" vector_operations="1.31376e+06" instructions="82110" loads="209073" stores="1438.45" branches="59492.2" divergent_branches="29746.1" loops="239.803" serial_operations="5474" work_items="480" kernels="2" launches="2" split_bytes_up="2880" replicated_bytes_up="62" split_bytes_down="2880" exchanged_bytes="2880" touched_bytes="12016"/>
    <seconds>3.132e-06 4.69335e-05 4.78429e-05 4.71271e-05 4.80179e-05 4.83212e-05 4.81921e-05 4.82445e-05 4.87847e-05 4.90828e-05 3.65447e-05</seconds>
  </case>
  <case program="molecular_dynamics" size="13504">
    <counts operations="7.39209e+07" integer_operations="1.00816e+07" float_operations="3.35147e+07" slow_operations="1.67371e+06" vector_operations="7.39209e+07" instructions="4.62006e+06" loads="1.17638e+07" stores="80936.8" branches="3.34743e+06" divergent_branches="1.67371e+06" loops="13492.9" serial_operations="5474" work_items="27008" kernels="2" launches="2" split_bytes_up="162048" replicated_bytes_up="62" split_bytes_down="162048" touched_bytes="648688"/>
    <seconds>0.000137846 0.000136811 0.000118903 0.000115913 0.000114375 7.12011e-05 5.83652e-05 4.98926e-05 5.08314e-05 4.93105e-05 3.8722e-05</seconds>
  </case>
  <case program="molecular_dynamics" size="16">
    <counts operations="87584" integer_operations="11945" float_operations="39709.4" slow_operations="1983.07" vector_operations="87584" instructions="5474" loads="13938.2" stores="95.8966" branches="3966.14" divergent_branches="1983.07" loops="15.9869" serial_operations="5474" work_items="32" kernels="2" launches="2" split_bytes_up="192" replicated_bytes_up="62" split_bytes_down="192" exchanged_bytes="192" touched_bytes="1264"/>
    <seconds>1.85684e-06 4.77787e-05 4.77818e-05 4.78433e-05 4.75114e-05 4.71604e-05 4.58022e-05 4.6179e-05 4.72251e-05 4.74926e-05 3.58003e-05</seconds>
  </case>
  <case program="molecular_dynamics" size="912">
    <counts operations="4.99229e+06" integer_operations="680866" float_operations="2.26343e+06" slow_operations="113035" vector_operations="4.99229e+06" instructions="312018" loads="794476" stores="5466.11" branches="226070" divergent_branches="113035" loops="911.252" serial_operations="5474" work_items="1824" kernels="2" launches="2" split_bytes_up="10944" replicated_bytes_up="62" split_bytes_down="10944" touched_bytes="44272"/>
    <seconds>8.45504e-06 4.92521e-05 5.17113e-05 5.13731e-05 5.04088e-05 4.97355e-05 5.01908e-05 5.01074e-05 4.9474e-05 4.94752e-05 3.78272e-05</seconds>
  </case>
  <case program="molecular_dynamics" size="51968">
    <counts operations="2.84473e+08" integer_operations="3.87974e+07" float_operations="1.28976e+08" slow_operations="6.44102e+06" vector_operations="2.84473e+08" instructions="1.77796e+07" loads="4.52712e+07" stores="311472" branches="1.2882e+07" divergent_branches="6.44102e+06" loops="51925.4" serial_operations="5474" work_items="103936" kernels="2" launches="2" split_bytes_up="623616" replicated_bytes_up="62" split_bytes_down="623616" touched_bytes="2.49496e+06"/>
    <seconds>0.000568647 0.000622011 0.000490957 0.000471209 0.000355845 0.000321265 0.000243763 0.000229332 0.000114987 5.24253e-05 3.96608e-05</seconds>
  </case>
  <case program="molecular_dynamics" size="62">
    <counts operations="339388" integer_operations="46287" float_operations="153874" slow_operations="7684.4" vector_operations="339388" instructions="21211.8" loads="54010.4" stores="371.599" branches="15368.8" divergent_branches="7684.4" loops="61.9492" serial_operations="5474" work_items="124" kernels="2" launches="2" split_bytes_up="744" replicated_bytes_up="62" split_bytes_down="744" exchanged_bytes="744" touched_bytes="3472"/>
    <seconds>4.0277e-06 4.857e-05 4.79869e-05 4.79598e-05 4.80952e-05 4.77067e-05 4.76089e-05 4.76238e-05 4.73263e-05 4.56075e-05 3.5722e-05</seconds>
  </case>
  <case program="molecular_dynamics" size="3512">
    <counts operations="1.92247e+07" integer_operations="2.62193e+06" float_operations="8.71621e+06" slow_operations="435284" vector_operations="1.92247e+07" instructions="1.20154e+06" loads="3.05943e+06" stores="21049.3" branches="870569" divergent_branches="435284" loops="3509.12" serial_operations="5474" work_items="7024" kernels="2" launches="2" split_bytes_up="42144" replicated_bytes_up="62" split_bytes_down="42144" touched_bytes="169072"/>
    <seconds>2.96929e-05 4.65452e-05 4.72285e-05 4.92348e-05 5.24717e-05 4.91125e-05 4.65612e-05 4.64191e-05 4.72189e-05 4.67677e-05 3.93792e-05</seconds>
  </case>
  <case program="molecular_dynamics" size="200000">
    <counts operations="1.0948e+09" integer_operations="1.49313e+08" float_operations="4.96367e+08" slow_operations="2.47884e+07" vector_operations="1.0948e+09" instructions="6.8425e+07" loads="1.74227e+08" stores="1.19871e+06" branches="4.95768e+07" divergent_branches="2.47884e+07" loops="199836" serial_operations="5474" work_items="400000" kernels="2" launches="2" split_bytes_up="2.4e+06" replicated_bytes_up="62" split_bytes_down="2.4e+06" touched_bytes="9.6005e+06"/>
    <seconds>0.00198502 0.00195848 0.00185536 0.0015347 0.0013509 0.00106401 0.000919601 0.000720067 0.000436881 0.000229802 8.2595e-05</seconds>
  </case>
  <case program="nearest_neighbours" size="680">
    <counts operations="2.08923e+07" integer_operations="4.17846e+06" float_operations="1.11356e+07" vector_operations="2.08923e+07" instructions="1.30577e+06" loads="4.86791e+06" stores="679" branches="695714" loops="679" serial_operations="30724" work_items="680" kernels="1" launches="1" split_bytes_up="8160" replicated_bytes_up="2048" split_bytes_down="680" touched_bytes="25224"/>
    <seconds>1.26485e-05 7.97479e-05 8.02726e-05 7.90608e-05 8.02766e-05 8.01608e-05 8.03481e-05 8.0433e-05 8.01382e-05 8.01126e-05 7.99624e-05</seconds>
  </case>
  <case program="nearest_neighbours" size="28688">
    <counts operations="8.8141e+08" integer_operations="1.76282e+08" float_operations="4.69792e+08" vector_operations="8.8141e+08" instructions="5.50881e+07" loads="2.05369e+08" stores="28645.8" branches="2.9351e+07" loops="28645.8" serial_operations="30724" work_items="28688" kernels="1" launches="1" split_bytes_up="344256" replicated_bytes_up="2048" split_bytes_down="28688" touched_bytes="389328"/>
    <seconds>0.000473317 0.000506903 0.000465685 0.000407313 0.000353855 0.000294255 0.000236485 0.000179083 0.000116247 8.66505e-05 8.77478e-05</seconds>
  </case>
  <case program="nearest_neighbours" size="56">
    <counts operations="1.72054e+06" integer_operations="344109" float_operations="917050" vector_operations="1.72054e+06" instructions="107534" loads="400887" stores="55.9177" branches="57294.1" loops="55.9177" serial_operations="30724" work_items="56" kernels="1" launches="1" split_bytes_up="672" replicated_bytes_up="2048" split_bytes_down="56" touched_bytes="17112"/>
    <seconds>9.31495e-06 7.86976e-05 7.87474e-05 7.8673e-05 7.87342e-05 7.86786e-05 7.86861e-05 7.86855e-05 7.87623e-05 7.8964e-05 7.89383e-05</seconds>
  </case>
  <case program="nearest_neighbours" size="2360">
    <counts operations="7.25086e+07" integer_operations="1.45017e+07" float_operations="3.86471e+07" vector_operations="7.25086e+07" instructions="4.53179e+06" loads="1.68945e+07" stores="2356.53" branches="2.41454e+06" loops="2356.53" serial_operations="30724" work_items="2360" kernels="1" launches="1" split_bytes_up="28320" replicated_bytes_up="2048" split_bytes_down="2360" touched_bytes="47064"/>
    <seconds>3.90671e-05 7.88406e-05 8.05003e-05 8.01524e-05 8.12895e-05 8.17482e-05 8.17081e-05 8.1789e-05 8.14502e-05 8.1487e-05 8.16768e-05</seconds>
  </case>
  <case program="nearest_neighbours" size="100000">
    <counts operations="3.0724e+09" integer_operations="6.1448e+08" float_operations="1.63759e+09" vector_operations="3.0724e+09" instructions="1.92025e+08" loads="7.15869e+08" stores="99853" branches="1.02311e+08" loops="99853" serial_operations="30724" work_items="100000" kernels="1" launches="1" split_bytes_up="1.2e+06" replicated_bytes_up="2048" split_bytes_down="100000" touched_bytes="1.31638e+06"/>
    <seconds>0.00158291 0.00178287 0.00163153 0.00145273 0.00124173 0.00101953 0.0008272 0.000613696 0.000405187 0.000202445 0.000118202</seconds>
  </case>
  <case program="nearest_neighbours" size="192">
    <counts operations="5.89901e+06" integer_operations="1.1798e+06" float_operations="3.14417e+06" vector_operations="5.89901e+06" instructions="368688" loads="1.37447e+06" stores="191.718" branches="196437" loops="191.718" serial_operations="30724" work_items="192" kernels="1" launches="1" split_bytes_up="2304" replicated_bytes_up="2048" split_bytes_down="192" touched_bytes="18880"/>
    <seconds>4.78715e-06 7.87217e-05 7.86312e-05 7.87983e-05 7.98769e-05 8.01561e-05 7.98926e-05 8.03624e-05 8.04132e-05 8.02695e-05 8.02349e-05</seconds>
  </case>
  <case program="nearest_neighbours" size="8232">
    <counts operations="2.5292e+08" integer_operations="5.0584e+07" float_operations="1.34806e+08" vector_operations="2.5292e+08" instructions="1.58075e+07" loads="5.89304e+07" stores="8219.9" branches="8.42224e+06" loops="8219.9" serial_operations="30724" work_items="8232" kernels="1" launches="1" split_bytes_up="98784" replicated_bytes_up="2048" split_bytes_down="8232" touched_bytes="123400"/>
    <seconds>0.000152331 0.000153808 0.000137422 0.000123815 0.000104665 8.58941e-05 8.14319e-05 8.14261e-05 8.14513e-05 8.14009e-05 8.14411e-05</seconds>
  </case>
  <case program="nearest_neighbours" size="16">
    <counts operations="491584" integer_operations="98316.8" float_operations="262014" vector_operations="491584" instructions="30724" loads="114539" stores="15.9765" branches="16369.7" loops="15.9765" serial_operations="30724" work_items="16" kernels="1" launches="1" split_bytes_up="192" replicated_bytes_up="2048" split_bytes_down="16" touched_bytes="16592"/>
    <seconds>3.03666e-06 7.86665e-05 7.8681e-05 7.86736e-05 7.86719e-05 7.86399e-05 7.86907e-05 7.86706e-05 7.86746e-05 7.85883e-05 7.86538e-05</seconds>
  </case>
  <case program="otsu_threshold" size="16x16">
    <counts operations="10752" integer_operations="3341.47" vector_operations="10752" instructions="168" loads="3408.83" stores="1097.36" scattered_accesses="260.288" atomic_updates="260.288" serial_operations="39.2375" work_items="1088" kernels="4" launches="3" waits="1" split_bytes_up="256" split_bytes_down="256" reduced_bytes_down="1024" internal_bytes="640" touched_bytes="3328"/>
    <seconds>4.40801e-06 5.74597e-05 5.70811e-05 5.66408e-05 5.64488e-05 5.677e-05 5.68381e-05 5.79104e-05 5.73743e-05 5.7446e-05 5.65945e-05</seconds>
  </case>
  <case program="otsu_threshold" size="176x176">
    <counts operations="1.21651e+06" integer_operations="374338" vector_operations="1.21651e+06" instructions="19008" loads="375136" stores="124564" scattered_accesses="30910.5" atomic_updates="30910.5" serial_operations="39.0226" work_items="124608" kernels="4" launches="3" waits="1" split_bytes_up="30976" split_bytes_down="30976" reduced_bytes_down="1024" internal_bytes="63360" touched_bytes="156928"/>
    <seconds>1.51765e-05 5.91986e-05 5.91921e-05 6.04132e-05 6.09027e-05 6.09088e-05 6.19496e-05 6.10334e-05 6.21211e-05 6.19113e-05 6.02839e-05</seconds>
  </case>
  <case program="otsu_threshold" size="1856x1856">
    <counts operations="1.34434e+08" integer_operations="4.13271e+07" vector_operations="1.34434e+08" instructions="2.10053e+06" loads="4.13418e+07" stores="1.37697e+07" scattered_accesses="3.43157e+06" atomic_updates="3.43157e+06" serial_operations="39.0022" work_items="1.37864e+07" kernels="4" launches="3" waits="1" split_bytes_up="3.44474e+06" split_bytes_down="3.44474e+06" reduced_bytes_down="1024" internal_bytes="6.90432e+06" touched_bytes="1.72257e+07"/>
    <seconds>0.000152151 0.000153757 0.0001401 0.000123076 0.000111818 9.56788e-05 8.00585e-05 6.97039e-05 7.09021e-05 7.22124e-05 7.95024e-05</seconds>
  </case>
  <case program="otsu_threshold" size="35x35">
    <counts operations="49455" integer_operations="15281.5" vector_operations="49455" instructions="772.734" loads="15430.2" stores="5057.01" scattered_accesses="1231.72" atomic_updates="1231.72" serial_operations="39.1114" work_items="5040" kernels="4" launches="3" waits="1" split_bytes_up="1225" split_bytes_down="1225" reduced_bytes_down="1024" internal_bytes="2730" touched_bytes="8173"/>
    <seconds>9.80173e-06 5.6159e-05 5.77341e-05 5.7873e-05 5.72776e-05 5.61085e-05 5.69971e-05 5.72982e-05 5.76988e-05 5.78553e-05 5.62503e-05</seconds>
  </case>
  <case program="otsu_threshold" size="384x384">
    <counts operations="5.76922e+06" integer_operations="1.77424e+06" vector_operations="5.76922e+06" instructions="90144" loads="1.77614e+06" stores="590850" scattered_accesses="146994" atomic_updates="146994" serial_operations="39.0104" work_items="591360" kernels="4" launches="3" waits="1" split_bytes_up="147456" split_bytes_down="147456" reduced_bytes_down="1024" internal_bytes="297984" touched_bytes="739328"/>
    <seconds>1.48113e-05 5.61213e-05 5.36482e-05 5.53834e-05 5.73296e-05 5.65299e-05 5.84569e-05 5.79581e-05 5.88081e-05 5.77494e-05 5.67878e-05</seconds>
  </case>
  <case program="otsu_threshold" size="4096x4096">
    <counts operations="6.54508e+08" integer_operations="2.01195e+08" vector_operations="6.54508e+08" instructions="1.02267e+07" loads="2.01246e+08" stores="6.70407e+07" scattered_accesses="1.67115e+07" atomic_updates="1.67115e+07" serial_operations="39.001" work_items="6.71252e+07" kernels="4" launches="3" waits="1" split_bytes_up="1.67772e+07" split_bytes_down="1.67772e+07" reduced_bytes_down="1024" internal_bytes="3.35872e+07" touched_bytes="8.38881e+07"/>
    <seconds>0.000696335 0.000700407 0.000643437 0.000574704 0.000485021 0.000404189 0.000337691 0.00025122 0.000268016 0.000294829 0.000320983</seconds>
  </case>
  <case program="otsu_threshold" size="78x78">
    <counts operations="241020" integer_operations="74263.6" vector_operations="241020" instructions="3765.94" loads="74601.7" stores="24668.5" scattered_accesses="6085.56" atomic_updates="6085.56" serial_operations="39.0507" work_items="24648" kernels="4" launches="3" waits="1" split_bytes_up="6084" split_bytes_down="6084" reduced_bytes_down="1024" internal_bytes="12792" touched_bytes="32468"/>
    <seconds>1.0428e-05 5.97379e-05 5.7589e-05 5.88557e-05 5.90432e-05 5.87191e-05 5.91785e-05 5.89037e-05 6.04154e-05 5.98524e-05 5.70583e-05</seconds>
  </case>
  <case program="otsu_threshold" size="840x840">
    <counts operations="2.75587e+07" integer_operations="8.47304e+06" vector_operations="2.75587e+07" instructions="430605" loads="8.47796e+06" stores="2.82265e+06" scattered_accesses="703056" atomic_updates="703056" serial_operations="39.0048" work_items="2.82576e+06" kernels="4" launches="3" waits="1" split_bytes_up="705600" split_bytes_down="705600" reduced_bytes_down="1024" internal_bytes="1.41792e+06" touched_bytes="3.53005e+06"/>
    <seconds>4.26276e-05 5.68786e-05 5.80651e-05 5.91184e-05 5.95604e-05 6.04035e-05 6.19729e-05 6.16408e-05 5.89227e-05 6.01443e-05 5.91499e-05</seconds>
  </case>
  <case program="pendulum" size="60">
    <counts operations="1.2363e+06" integer_operations="719527" float_operations="479684" vector_operations="1.2363e+06" instructions="77268.8" loads="120.045" stores="120.045" branches="23984.2" divergent_branches="12004.5" loops="59.9605" serial_operations="20605" work_items="60" kernels="1" launches="1" split_bytes_up="480" split_bytes_down="480" touched_bytes="960"/>
    <seconds>1.44059e-05 2.2099e-05 2.20296e-05 2.19027e-05 2.22499e-05 2.19336e-05 2.17351e-05 2.1591e-05 2.16227e-05 2.14795e-05 2.13794e-05</seconds>
  </case>
  <case program="pendulum" size="3088">
    <counts operations="6.36282e+07" integer_operations="3.70316e+07" float_operations="2.46878e+07" vector_operations="6.36282e+07" instructions="3.97676e+06" loads="6178.3" stores="6178.3" branches="1.23439e+06" divergent_branches="617830" loops="3085.97" serial_operations="20605" work_items="3088" kernels="1" launches="1" split_bytes_up="24704" split_bytes_down="24704" touched_bytes="49408"/>
    <seconds>5.72323e-05 5.85955e-05 5.22592e-05 4.58539e-05 3.91281e-05 3.46648e-05 2.65521e-05 2.32218e-05 2.40156e-05 2.44013e-05 2.44722e-05</seconds>
  </case>
  <case program="pendulum" size="160000">
    <counts operations="3.2968e+09" integer_operations="1.91874e+09" float_operations="1.27916e+09" vector_operations="3.2968e+09" instructions="2.0605e+08" loads="320119" stores="320119" branches="6.39579e+07" divergent_branches="3.20119e+07" loops="159895" serial_operations="20605" work_items="160000" kernels="1" launches="1" split_bytes_up="1.28e+06" split_bytes_down="1.28e+06" touched_bytes="2.56e+06"/>
    <seconds>0.0029203 0.00329113 0.00270754 0.00223395 0.00221975 0.00172553 0.00138292 0.00106207 0.000718105 0.000366104 5.87404e-05</seconds>
  </case>
  <case program="pendulum" size="224">
    <counts operations="4.61552e+06" integer_operations="2.68623e+06" float_operations="1.79082e+06" vector_operations="4.61552e+06" instructions="288470" loads="448.167" stores="448.167" branches="89541.1" divergent_branches="44816.7" loops="223.853" serial_operations="20605" work_items="224" kernels="1" launches="1" split_bytes_up="1792" split_bytes_down="1792" touched_bytes="3584"/>
    <seconds>4.83859e-06 2.23083e-05 2.1934e-05 2.20405e-05 2.191e-05 2.19061e-05 2.20318e-05 2.21291e-05 2.21081e-05 2.2258e-05 2.22802e-05</seconds>
  </case>
  <case program="pendulum" size="11512">
    <counts operations="2.37205e+08" integer_operations="1.38053e+08" float_operations="9.20354e+07" vector_operations="2.37205e+08" instructions="1.48253e+07" loads="23032.6" stores="23032.6" branches="4.60177e+06" divergent_branches="2.30326e+06" loops="11504.4" serial_operations="20605" work_items="11512" kernels="1" launches="1" split_bytes_up="92096" split_bytes_down="92096" touched_bytes="184192"/>
    <seconds>0.000214286 0.000221477 0.000205472 0.000167715 0.000152229 0.000127155 0.000104151 7.40219e-05 5.21254e-05 2.40908e-05 2.10416e-05</seconds>
  </case>
  <case program="pendulum" size="16">
    <counts operations="329680" integer_operations="191874" float_operations="127916" vector_operations="329680" instructions="20605" loads="32.0119" stores="32.0119" branches="6395.79" divergent_branches="3201.19" loops="15.9895" serial_operations="20605" work_items="16" kernels="1" launches="1" split_bytes_up="128" split_bytes_down="128" touched_bytes="256"/>
    <seconds>4.48289e-06 2.39474e-05 2.13799e-05 2.17409e-05 2.19475e-05 2.24045e-05 2.19146e-05 2.18605e-05 2.24043e-05 2.22259e-05 2.16255e-05</seconds>
  </case>
  <case program="pendulum" size="832">
    <counts operations="1.71434e+07" integer_operations="9.97744e+06" float_operations="6.65162e+06" vector_operations="1.71434e+07" instructions="1.07146e+06" loads="1664.62" stores="1664.62" branches="332581" divergent_branches="166462" loops="831.453" serial_operations="20605" work_items="832" kernels="1" launches="1" split_bytes_up="6656" split_bytes_down="6656" touched_bytes="13312"/>
    <seconds>1.57571e-05 2.21787e-05 2.2497e-05 2.25183e-05 2.23593e-05 2.24939e-05 2.25777e-05 2.26729e-05 2.307e-05 2.25465e-05 2.23851e-05</seconds>
  </case>
  <case program="pendulum" size="42920">
    <counts operations="8.84367e+08" integer_operations="5.14701e+08" float_operations="3.43134e+08" vector_operations="8.84367e+08" instructions="5.52729e+07" loads="85872" stores="85872" branches="1.71567e+07" divergent_branches="8.5872e+06" loops="42891.8" serial_operations="20605" work_items="42920" kernels="1" launches="1" split_bytes_up="343360" split_bytes_down="343360" touched_bytes="686720"/>
    <seconds>0.000789131 0.000814392 0.000722141 0.000633931 0.00055407 0.000460488 0.000385736 0.000286379 0.000190057 9.45276e-05 2.18558e-05</seconds>
  </case>
  <case program="perlin_noise" size="35x35">
    <counts operations="284235" integer_operations="78448.9" float_operations="94366" vector_operations="284235" instructions="4441.17" loads="59973.6" stores="1225.05" scattered_accesses="29276.2" serial_operations="232.029" work_items="1225" kernels="1" launches="1" split_bytes_up="1225" replicated_bytes_up="495.5" split_bytes_down="1225" touched_bytes="6414"/>
    <seconds>4.90642e-06 2.83305e-05 2.86077e-05 2.8926e-05 2.87287e-05 2.8752e-05 2.87087e-05 2.82185e-05 2.88275e-05 2.82431e-05 2.83012e-05</seconds>
  </case>
  <case program="perlin_noise" size="320x320">
    <counts operations="2.37571e+07" integer_operations="6.55696e+06" float_operations="7.88736e+06" vector_operations="2.37571e+07" instructions="371205" loads="5.01275e+06" stores="102393" scattered_accesses="2.44698e+06" serial_operations="232.003" work_items="102400" kernels="1" launches="1" split_bytes_up="102400" replicated_bytes_up="3488" split_bytes_down="102400" touched_bytes="232704"/>
    <seconds>5.61069e-05 5.74637e-05 5.12572e-05 4.45972e-05 3.83971e-05 3.19597e-05 2.64624e-05 2.63206e-05 2.65854e-05 2.66263e-05 2.73072e-05</seconds>
  </case>
  <case program="perlin_noise" size="8x8">
    <counts operations="14856" integer_operations="4100.26" float_operations="4932.19" vector_operations="14856" instructions="232.125" loads="3134.62" stores="64.0294" scattered_accesses="1530.17" serial_operations="232.125" work_items="64" kernels="1" launches="1" split_bytes_up="64" replicated_bytes_up="212" split_bytes_down="64" touched_bytes="1824"/>
    <seconds>5.69607e-06 2.72442e-05 2.7426e-05 2.70685e-05 2.74474e-05 2.69171e-05 2.77392e-05 2.72239e-05 2.72694e-05 2.81077e-05 2.71264e-05</seconds>
  </case>
  <case program="perlin_noise" size="73x73">
    <counts operations="1.2364e+06" integer_operations="341247" float_operations="410485" vector_operations="1.2364e+06" instructions="19318.8" loads="260881" stores="5328.89" scattered_accesses="127349" serial_operations="232.014" work_items="5329" kernels="1" launches="1" split_bytes_up="5329" replicated_bytes_up="894.5" split_bytes_down="5329" touched_bytes="17814"/>
    <seconds>6.37252e-06 2.85931e-05 2.88825e-05 2.93349e-05 2.96681e-05 2.97438e-05 2.95761e-05 2.89272e-05 2.91375e-05 2.91195e-05 2.86222e-05</seconds>
  </case>
  <case program="perlin_noise" size="672x672">
    <counts operations="1.04768e+08" integer_operations="2.8916e+07" float_operations="3.4783e+07" vector_operations="1.04768e+08" instructions="1.637e+06" loads="2.21061e+07" stores="451551" scattered_accesses="1.07911e+07" serial_operations="232.001" work_items="451584" kernels="1" launches="1" split_bytes_up="451584" replicated_bytes_up="7184" split_bytes_down="451584" touched_bytes="960640"/>
    <seconds>0.000253388 0.00026362 0.00023433 0.00021196 0.000190398 0.000164454 0.000132807 0.000100854 6.67818e-05 3.35904e-05 2.92323e-05</seconds>
  </case>
  <case program="perlin_noise" size="17x17">
    <counts operations="67065" integer_operations="18509.9" float_operations="22265.6" vector_operations="67065" instructions="1047.89" loads="14150.7" stores="289.05" scattered_accesses="6907.7" serial_operations="232.059" work_items="289" kernels="1" launches="1" split_bytes_up="289" replicated_bytes_up="306.5" split_bytes_down="289" touched_bytes="3030"/>
    <seconds>1.078e-05 2.84389e-05 2.81357e-05 2.79514e-05 2.82422e-05 2.83649e-05 2.85245e-05 2.8237e-05 2.83539e-05 2.83789e-05 2.86385e-05</seconds>
  </case>
  <case program="perlin_noise" size="152x152">
    <counts operations="5.36028e+06" integer_operations="1.47944e+06" float_operations="1.77961e+06" vector_operations="5.36028e+06" instructions="83754.4" loads="1.13102e+06" stores="23102.8" scattered_accesses="552109" serial_operations="232.007" work_items="23104" kernels="1" launches="1" split_bytes_up="23104" replicated_bytes_up="1724" split_bytes_down="23104" touched_bytes="60000"/>
    <seconds>1.72369e-05 2.96487e-05 2.96555e-05 2.97273e-05 2.98737e-05 3.00073e-05 3.07896e-05 3.02699e-05 3.00162e-05 3.08103e-05 3.03408e-05</seconds>
  </case>
  <case program="perlin_noise" size="1400x1400">
    <counts operations="4.54721e+08" integer_operations="1.25503e+08" float_operations="1.50967e+08" vector_operations="4.54721e+08" instructions="7.10502e+06" loads="9.59462e+07" stores="1.95985e+06" scattered_accesses="4.68363e+07" serial_operations="232.001" work_items="1.96e+06" kernels="1" launches="1" split_bytes_up="1.96e+06" replicated_bytes_up="14828" split_bytes_down="1.96e+06" touched_bytes="4.03862e+06"/>
    <seconds>0.00105212 0.00103729 0.000996055 0.000912097 0.000782003 0.000660209 0.00053109 0.000389069 0.000265208 0.00013373 4.42115e-05</seconds>
  </case>
  <case program="rank_2k_update" size="49x49">
    <counts operations="1.0733e+06" float_operations="477617" vector_operations="1.0733e+06" instructions="67081" loads="475470" stores="1180.63" scattered_accesses="237198" branches="118063" loops="1180.63" serial_operations="447.02" work_items="2401" kernels="1" launches="1" replicated_bytes_up="28812" split_bytes_down="9604" touched_bytes="38416"/>
    <seconds>6.01191e-06 2.45425e-05 2.40026e-05 2.37245e-05 2.37222e-05 2.40538e-05 2.37531e-05 2.39993e-05 2.39834e-05 2.42432e-05 2.4153e-05</seconds>
  </case>
  <case program="rank_2k_update" size="200x200">
    <counts operations="7.22402e+07" float_operations="3.21469e+07" vector_operations="7.22402e+07" instructions="4.51501e+06" loads="3.20024e+07" stores="79464.2" scattered_accesses="1.59651e+07" branches="7.94642e+06" loops="79464.2" serial_operations="1806.01" work_items="40000" kernels="1" launches="1" replicated_bytes_up="480000" split_bytes_down="160000" touched_bytes="640000"/>
    <seconds>0.000339195 0.000340577 0.000306668 0.000272284 0.000236534 0.000196415 0.000159114 0.000121689 8.17958e-05 4.3711e-05 5.64839e-05</seconds>
  </case>
  <case program="rank_2k_update" size="19x19">
    <counts operations="63916" float_operations="28442.6" vector_operations="63916" instructions="3994.75" loads="28314.8" stores="70.3076" scattered_accesses="14125.4" branches="7030.76" loops="70.3076" serial_operations="177.053" work_items="361" kernels="1" launches="1" replicated_bytes_up="4332" split_bytes_down="1444" touched_bytes="5776"/>
    <seconds>7.01242e-06 2.27871e-05 2.2713e-05 2.29349e-05 2.26551e-05 2.26954e-05 2.26345e-05 2.26687e-05 2.25502e-05 2.23265e-05 2.24002e-05</seconds>
  </case>
  <case program="rank_2k_update" size="78x78">
    <counts operations="4.30755e+06" float_operations="1.91686e+06" vector_operations="4.30755e+06" instructions="269222" loads="1.90824e+06" stores="4738.3" scattered_accesses="951969" branches="473830" loops="4738.3" serial_operations="708.013" work_items="6084" kernels="1" launches="1" replicated_bytes_up="73008" split_bytes_down="24336" touched_bytes="97344"/>
    <seconds>2.79808e-05 2.68821e-05 2.47023e-05 2.23708e-05 2.10444e-05 2.15184e-05 2.1024e-05 2.11219e-05 2.10527e-05 2.12702e-05 2.06573e-05</seconds>
  </case>
  <case program="rank_2k_update" size="320x320">
    <counts operations="2.95527e+08" float_operations="1.31509e+08" vector_operations="2.95527e+08" instructions="1.84704e+07" loads="1.30918e+08" stores="325079" scattered_accesses="6.53114e+07" branches="3.25079e+07" loops="325079" serial_operations="2886" work_items="102400" kernels="1" launches="1" replicated_bytes_up="1.2288e+06" split_bytes_down="409600" touched_bytes="1.6384e+06"/>
    <seconds>0.0010636 0.00111114 0.00102298 0.000931343 0.000796387 0.000681174 0.000545721 0.000409631 0.000278422 0.000267725 0.00035369</seconds>
  </case>
  <case program="rank_2k_update" size="31x31">
    <counts operations="273916" float_operations="121893" vector_operations="273916" instructions="17119.8" loads="121345" stores="301.308" scattered_accesses="60535.4" branches="30130.8" loops="301.308" serial_operations="285.032" work_items="961" kernels="1" launches="1" replicated_bytes_up="11532" split_bytes_down="3844" touched_bytes="15376"/>
    <seconds>2.27832e-06 2.29879e-05 2.2715e-05 2.25533e-05 2.27689e-05 2.30448e-05 2.25417e-05 2.24598e-05 2.23913e-05 2.23744e-05 2.21277e-05</seconds>
  </case>
  <case program="rank_2k_update" size="125x125">
    <counts operations="1.7672e+07" float_operations="7.86404e+06" vector_operations="1.7672e+07" instructions="1.1045e+06" loads="7.8287e+06" stores="19439.2" scattered_accesses="3.90551e+06" branches="1.94392e+06" loops="19439.2" serial_operations="1131.01" work_items="15625" kernels="1" launches="1" replicated_bytes_up="187500" split_bytes_down="62500" touched_bytes="250000"/>
    <seconds>6.90325e-05 7.32704e-05 6.46575e-05 5.88778e-05 5.02035e-05 4.33896e-05 3.47344e-05 2.62149e-05 2.19233e-05 2.13085e-05 2.11592e-05</seconds>
  </case>
  <case program="rank_2k_update" size="12x12">
    <counts operations="16428" float_operations="7310.46" vector_operations="16428" instructions="1026.75" loads="7277.6" stores="18.0708" scattered_accesses="3630.59" branches="1807.08" loops="18.0708" serial_operations="114.083" work_items="144" kernels="1" launches="1" replicated_bytes_up="1728" split_bytes_down="576" touched_bytes="2304"/>
    <seconds>2.60087e-06 2.24696e-05 2.23112e-05 2.21375e-05 2.20295e-05 2.17592e-05 2.20783e-05 2.20857e-05 2.2258e-05 2.22072e-05 2.22514e-05</seconds>
  </case>
  <case program="ray_triangle" size="4x4">
    <counts operations="104516" integer_operations="5121.28" float_operations="61455.4" slow_operations="3072.77" vector_operations="104516" instructions="6532.25" loads="10273.9" stores="15.9909" branches="2048.51" divergent_branches="1024.26" loops="15.9909" serial_operations="6532.25" work_items="16" kernels="1" launches="1" split_bytes_up="128" replicated_bytes_up="320" split_bytes_down="64" touched_bytes="2752"/>
    <seconds>8.355e-06 8.32072e-06 2.40668e-05 2.39204e-05 2.42645e-05 2.42944e-05 2.42842e-05 2.45094e-05 2.46815e-05 2.45442e-05 2.43925e-05</seconds>
  </case>
  <case program="ray_triangle" size="37x37">
    <counts operations="8.94234e+06" integer_operations="438175" float_operations="5.2581e+06" slow_operations="262905" vector_operations="8.94234e+06" instructions="558897" loads="879033" stores="1368.18" branches="175270" divergent_branches="87635" loops="1368.18" serial_operations="6532.03" work_items="1369" kernels="1" launches="1" split_bytes_up="10952" replicated_bytes_up="320" split_bytes_down="5476" touched_bytes="18988"/>
    <seconds>6.75259e-06 2.55572e-05 2.53805e-05 2.53706e-05 2.5554e-05 2.56418e-05 2.52385e-05 2.51604e-05 2.51686e-05 2.59671e-05 2.50996e-05</seconds>
  </case>
  <case program="ray_triangle" size="336x336">
    <counts operations="7.37437e+08" integer_operations="3.61344e+07" float_operations="4.33613e+08" slow_operations="2.16806e+07" vector_operations="7.37437e+08" instructions="4.60898e+07" loads="7.24901e+07" stores="112828" branches="1.44538e+07" divergent_branches="7.22688e+06" loops="112828" serial_operations="6532" work_items="112896" kernels="1" launches="1" split_bytes_up="903168" replicated_bytes_up="320" split_bytes_down="451584" touched_bytes="1.35731e+06"/>
    <seconds>0.000413837 0.000427277 0.000389855 0.000344828 0.000301118 0.000253166 0.000197732 0.0001495 9.91107e-05 5.20149e-05 4.07095e-05</seconds>
  </case>
  <case program="ray_triangle" size="8x8">
    <counts operations="418056" integer_operations="20484.7" float_operations="245817" slow_operations="12290.8" vector_operations="418056" instructions="26128.5" loads="41094.9" stores="63.9626" branches="8193.9" divergent_branches="4096.95" loops="63.9626" serial_operations="6532.12" work_items="64" kernels="1" launches="1" split_bytes_up="512" replicated_bytes_up="320" split_bytes_down="256" touched_bytes="3328"/>
    <seconds>2.55625e-06 2.42585e-05 2.38605e-05 2.37912e-05 2.39874e-05 2.40114e-05 2.3862e-05 2.38705e-05 2.45269e-05 2.41068e-05 2.41713e-05</seconds>
  </case>
  <case program="ray_triangle" size="77x77">
    <counts operations="3.87283e+07" integer_operations="1.89769e+06" float_operations="2.27722e+07" slow_operations="1.13861e+06" vector_operations="3.87283e+07" instructions="2.42052e+06" loads="3.80699e+06" stores="5925.43" branches="759075" divergent_branches="379537" loops="5925.43" serial_operations="6532.01" work_items="5929" kernels="1" launches="1" split_bytes_up="47432" replicated_bytes_up="320" split_bytes_down="23716" touched_bytes="73708"/>
    <seconds>2.18755e-05 2.43608e-05 2.43807e-05 2.44311e-05 2.43121e-05 2.44506e-05 2.47873e-05 2.48234e-05 2.4818e-05 2.4884e-05 2.48272e-05</seconds>
  </case>
  <case program="ray_triangle" size="704x704">
    <counts operations="3.23736e+09" integer_operations="1.58631e+08" float_operations="1.90357e+09" slow_operations="9.51785e+07" vector_operations="3.23736e+09" instructions="2.02335e+08" loads="3.18233e+08" stores="495317" branches="6.34523e+07" divergent_branches="3.17262e+07" loops="495317" serial_operations="6532" work_items="495616" kernels="1" launches="1" split_bytes_up="3.96493e+06" replicated_bytes_up="320" split_bytes_down="1.98246e+06" touched_bytes="5.94995e+06"/>
    <seconds>0.00170544 0.00184285 0.00166117 0.0014546 0.00125996 0.00104081 0.000818914 0.00062631 0.000430727 0.000207802 0.000119759</seconds>
  </case>
  <case program="ray_triangle" size="18x18">
    <counts operations="2.11639e+06" integer_operations="103703" float_operations="1.24443e+06" slow_operations="62221.7" vector_operations="2.11639e+06" instructions="132274" loads="208041" stores="323.807" branches="41481.2" divergent_branches="20740.6" loops="323.807" serial_operations="6532.06" work_items="324" kernels="1" launches="1" split_bytes_up="2592" replicated_bytes_up="320" split_bytes_down="1296" touched_bytes="6448"/>
    <seconds>2.68092e-06 2.53051e-05 2.47859e-05 2.43029e-05 2.44738e-05 2.44725e-05 2.46049e-05 2.50911e-05 2.49204e-05 2.43306e-05 2.46632e-05</seconds>
  </case>
  <case program="ray_triangle" size="160x160">
    <counts operations="1.67219e+08" integer_operations="8.19375e+06" float_operations="9.8325e+07" slow_operations="4.91625e+06" vector_operations="1.67219e+08" instructions="1.04512e+07" loads="1.64377e+07" stores="25584.6" branches="3.2775e+06" divergent_branches="1.63875e+06" loops="25584.6" serial_operations="6532.01" work_items="25600" kernels="1" launches="1" split_bytes_up="204800" replicated_bytes_up="320" split_bytes_down="102400" touched_bytes="309760"/>
    <seconds>9.47445e-05 9.75509e-05 8.45985e-05 7.57554e-05 6.67928e-05 5.62608e-05 4.53671e-05 3.47347e-05 2.47933e-05 2.57085e-05 2.57261e-05</seconds>
  </case>
  <case program="sine_wave" size="9x9">
    <counts operations="275247" integer_operations="156891" float_operations="98538.4" slow_operations="1296.41" vector_operations="275247" instructions="17202.9" loads="2672.65" stores="324.791" branches="3880.98" divergent_branches="2592.83" loops="80.9226" serial_operations="3398.11" work_items="81" kernels="1" launches="1" split_bytes_up="324" replicated_bytes_up="4.5" split_bytes_down="1296" touched_bytes="1656"/>
    <seconds>2.10312e-06 2.19926e-05 2.22085e-05 2.20713e-05 2.19567e-05 2.18561e-05 2.19421e-05 2.19795e-05 2.16074e-05 2.1113e-05 2.12882e-05</seconds>
  </case>
  <case program="sine_wave" size="104x104">
    <counts operations="3.67529e+07" integer_operations="2.09491e+07" float_operations="1.31575e+07" slow_operations="173106" vector_operations="3.67529e+07" instructions="2.29705e+06" loads="356870" stores="43368.4" branches="518216" divergent_branches="346212" loops="10805.3" serial_operations="3398.01" work_items="10816" kernels="1" launches="1" split_bytes_up="43264" replicated_bytes_up="52" split_bytes_down="173056" touched_bytes="216736"/>
    <seconds>1.54003e-05 2.18747e-05 2.2205e-05 2.27146e-05 2.26595e-05 2.3066e-05 2.12868e-05 2.09584e-05 2.10214e-05 2.03073e-05 2.00368e-05</seconds>
  </case>
  <case program="sine_wave" size="1200x1200">
    <counts operations="4.89312e+09" integer_operations="2.78908e+09" float_operations="1.75174e+09" slow_operations="2.30466e+07" vector_operations="4.89312e+09" instructions="3.0582e+08" loads="4.75122e+07" stores="5.77388e+06" branches="6.8993e+07" divergent_branches="4.60932e+07" loops="1.43858e+06" serial_operations="3398" work_items="1.44e+06" kernels="1" launches="1" split_bytes_up="5.76e+06" replicated_bytes_up="600" split_bytes_down="2.304e+07" touched_bytes="2.88048e+07"/>
    <seconds>0.00179549 0.00162622 0.00164663 0.00152492 0.00133616 0.00111661 0.000896322 0.000683882 0.000461557 0.000386482 0.00042856</seconds>
  </case>
  <case program="sine_wave" size="20x20">
    <counts operations="1.35922e+06" integer_operations="774755" float_operations="486601" slow_operations="6401.93" vector_operations="1.35922e+06" instructions="84951.2" loads="13198" stores="1603.88" branches="19165" divergent_branches="12803.9" loops="399.611" serial_operations="3398.05" work_items="400" kernels="1" launches="1" split_bytes_up="1600" replicated_bytes_up="10" split_bytes_down="6400" touched_bytes="8080"/>
    <seconds>2.2316e-06 2.30954e-05 2.29382e-05 2.25947e-05 2.26977e-05 2.36789e-05 2.34904e-05 2.31828e-05 2.35722e-05 2.34377e-05 2.30802e-05</seconds>
  </case>
  <case program="sine_wave" size="232x232">
    <counts operations="1.82894e+08" integer_operations="1.0425e+08" float_operations="6.54761e+07" slow_operations="861432" vector_operations="1.82894e+08" instructions="1.14309e+07" loads="1.7759e+06" stores="215815" branches="2.57881e+06" divergent_branches="1.72286e+06" loops="53770.9" serial_operations="3398" work_items="53824" kernels="1" launches="1" split_bytes_up="215296" replicated_bytes_up="116" split_bytes_down="861184" touched_bytes="1.07741e+06"/>
    <seconds>7.40134e-05 7.65514e-05 7.04091e-05 6.19249e-05 5.42167e-05 4.53321e-05 3.60523e-05 2.73773e-05 2.35534e-05 2.34017e-05 2.33994e-05</seconds>
  </case>
  <case program="sine_wave" size="4x4">
    <counts operations="54372" integer_operations="30992" float_operations="19465.2" slow_operations="256.092" vector_operations="54372" instructions="3398.25" loads="527.952" stores="64.159" branches="766.645" divergent_branches="512.184" loops="15.9854" serial_operations="3398.25" work_items="16" kernels="1" launches="1" split_bytes_up="64" replicated_bytes_up="2" split_bytes_down="256" touched_bytes="336"/>
    <seconds>3.36712e-06 3.45825e-06 2.31921e-05 2.25665e-05 2.31817e-05 2.3192e-05 2.29578e-05 2.30873e-05 2.23523e-05 2.2362e-05 2.22305e-05</seconds>
  </case>
  <case program="sine_wave" size="46x46">
    <counts operations="7.19021e+06" integer_operations="4.09842e+06" float_operations="2.5741e+06" slow_operations="33865.9" vector_operations="7.19021e+06" instructions="449388" loads="69817" stores="8484.45" branches="101382" divergent_branches="67731.8" loops="2113.92" serial_operations="3398.02" work_items="2116" kernels="1" launches="1" split_bytes_up="8464" replicated_bytes_up="23" split_bytes_down="33856" touched_bytes="42504"/>
    <seconds>3.4576e-06 2.45557e-05 2.38975e-05 2.4247e-05 2.42134e-05 2.40139e-05 2.40495e-05 2.40918e-05 2.40751e-05 2.39435e-05 2.37636e-05</seconds>
  </case>
  <case program="sine_wave" size="528x528">
    <counts operations="9.47309e+08" integer_operations="5.39966e+08" float_operations="3.39136e+08" slow_operations="4.46182e+06" vector_operations="9.47309e+08" instructions="5.92068e+07" loads="9.19837e+06" stores="1.11782e+06" branches="1.33571e+07" divergent_branches="8.92365e+06" loops="278509" serial_operations="3398" work_items="278784" kernels="1" launches="1" split_bytes_up="1.11514e+06" replicated_bytes_up="264" split_bytes_down="4.46054e+06" touched_bytes="5.57779e+06"/>
    <seconds>0.000378207 0.000372312 0.000355096 0.000312332 0.000266069 0.000221791 0.00017741 0.000133874 9.00567e-05 7.72185e-05 8.54542e-05</seconds>
  </case>
  <case program="sobel_filter" size="70x70">
    <counts operations="749770" integer_operations="332898" float_operations="39213" slow_operations="19569" vector_operations="749770" instructions="46860.6" loads="156702" stores="19569" serial_operations="153.014" work_items="4900" kernels="1" launches="1" split_bytes_up="19600" split_bytes_down="19600" touched_bytes="39200"/>
    <seconds>2.09102e-06 2.24281e-05 2.17426e-05 2.20289e-05 2.22654e-05 2.25721e-05 2.34407e-05 2.32182e-05 2.35713e-05 2.32604e-05 2.29699e-05</seconds>
  </case>
  <case program="sobel_filter" size="640x640">
    <counts operations="6.26694e+07" integer_operations="2.78252e+07" float_operations="3.27761e+06" slow_operations="1.63567e+06" vector_operations="6.26694e+07" instructions="3.91684e+06" loads="1.30979e+07" stores="1.63567e+06" serial_operations="153.002" work_items="409600" kernels="1" launches="1" split_bytes_up="1.6384e+06" split_bytes_down="1.6384e+06" touched_bytes="3.2768e+06"/>
    <seconds>3.43429e-05 3.52155e-05 3.37522e-05 2.91047e-05 2.5519e-05 2.50447e-05 2.44656e-05 2.75016e-05 3.04611e-05 3.38586e-05 3.70652e-05</seconds>
  </case>
  <case program="sobel_filter" size="16x16">
    <counts operations="39184" integer_operations="17397.7" float_operations="2049.32" slow_operations="1022.7" vector_operations="39184" instructions="2449" loads="8189.46" stores="1022.7" serial_operations="153.062" work_items="256" kernels="1" launches="1" split_bytes_up="1024" split_bytes_down="1024" touched_bytes="2048"/>
    <seconds>5.71662e-06 2.25845e-05 2.15128e-05 2.16359e-05 2.19154e-05 2.21408e-05 2.20007e-05 2.22985e-05 2.199e-05 2.19295e-05 2.17543e-05</seconds>
  </case>
  <case program="sobel_filter" size="144x144">
    <counts operations="3.17275e+06" integer_operations="1.4087e+06" float_operations="165935" slow_operations="82808.8" vector_operations="3.17275e+06" instructions="198297" loads="663105" stores="82808.8" serial_operations="153.007" work_items="20736" kernels="1" launches="1" split_bytes_up="82944" split_bytes_down="82944" touched_bytes="165888"/>
    <seconds>2.63126e-06 2.01336e-05 2.10621e-05 1.93671e-05 1.91537e-05 1.92304e-05 1.94682e-05 1.95487e-05 2.04499e-05 2.01301e-05 2.01237e-05</seconds>
  </case>
  <case program="sobel_filter" size="1336x1336">
    <counts operations="2.7309e+08" integer_operations="1.21252e+08" float_operations="1.42826e+07" slow_operations="7.12766e+06" vector_operations="2.7309e+08" instructions="1.70682e+07" loads="5.70759e+07" stores="7.12766e+06" serial_operations="153.001" work_items="1.7849e+06" kernels="1" launches="1" split_bytes_up="7.13958e+06" split_bytes_down="7.13958e+06" touched_bytes="1.42792e+07"/>
    <seconds>0.000147804 0.000157549 0.000137237 0.000127882 0.000105434 8.93733e-05 9.10575e-05 0.000105215 0.000120032 0.000132977 0.000146505</seconds>
  </case>
  <case program="sobel_filter" size="33x33">
    <counts operations="166650" integer_operations="73992.6" float_operations="8715.79" slow_operations="4349.57" vector_operations="166650" instructions="10415.6" loads="34829.9" stores="4349.57" serial_operations="153.03" work_items="1089" kernels="1" launches="1" split_bytes_up="4356" split_bytes_down="4356" touched_bytes="8712"/>
    <seconds>2.09749e-06 2.22938e-05 2.23418e-05 2.24095e-05 2.27422e-05 2.28668e-05 2.28498e-05 2.28238e-05 2.21715e-05 2.23935e-05 2.26761e-05</seconds>
  </case>
  <case program="sobel_filter" size="304x304">
    <counts operations="1.414e+07" integer_operations="6.27814e+06" float_operations="739519" slow_operations="369053" vector_operations="1.414e+07" instructions="883747" loads="2.95525e+06" stores="369053" serial_operations="153.003" work_items="92416" kernels="1" launches="1" split_bytes_up="369664" split_bytes_down="369664" touched_bytes="739328"/>
    <seconds>9.25706e-06 1.92958e-05 2.06805e-05 2.1547e-05 2.16567e-05 2.15438e-05 2.12681e-05 2.14223e-05 2.181e-05 2.20246e-05 2.18278e-05</seconds>
  </case>
  <case program="sobel_filter" size="2800x2800">
    <counts operations="1.19952e+09" integer_operations="5.32588e+08" float_operations="6.2735e+07" slow_operations="3.13075e+07" vector_operations="1.19952e+09" instructions="7.49702e+07" loads="2.507e+08" stores="3.13075e+07" serial_operations="153" work_items="7.84e+06" kernels="1" launches="1" split_bytes_up="3.136e+07" split_bytes_down="3.136e+07" touched_bytes="6.272e+07"/>
    <seconds>0.000572299 0.000633788 0.000569417 0.000521602 0.000460218 0.000380724 0.000396642 0.0004464 0.000505123 0.000565326 0.000622883</seconds>
  </case>
  <case program="sparse_multiply" size="2168">
    <counts operations="1.74307e+06" integer_operations="434025" float_operations="216141" vector_operations="1.74307e+06" instructions="108942" loads="869793" stores="2161.41" scattered_accesses="869793" branches="216141" divergent_branches="216141" loops="2161.41" unknown_loops="2161.41" unknown_operations="1.73436e+06" serial_operations="804" work_items="2168" kernels="1" launches="1" replicated_bytes_up="12896.5" split_bytes_down="8672" touched_bytes="51140"/>
    <seconds>6.5195e-06 2.68613e-05 2.68775e-05 2.69051e-05 2.67935e-05 2.67809e-05 2.6706e-05 2.63124e-05 2.64001e-05 2.62594e-05 2.57659e-05</seconds>
  </case>
  <case program="sparse_multiply" size="147136">
    <counts operations="1.18297e+08" integer_operations="2.9456e+07" float_operations="1.46689e+07" vector_operations="1.18297e+08" instructions="7.39358e+06" loads="5.90304e+07" stores="146689" scattered_accesses="5.90304e+07" branches="1.46689e+07" divergent_branches="1.46689e+07" loops="146689" unknown_loops="146689" unknown_operations="1.17706e+08" serial_operations="804" work_items="147136" kernels="1" launches="1" split_bytes_up="588544" replicated_bytes_up="4224.5" split_bytes_down="588544" touched_bytes="1.21088e+06"/>
    <seconds>0.000384731 0.000391596 0.000341086 0.000300093 0.000263557 0.000219663 0.000177057 0.000134878 9.16406e-05 4.76585e-05 2.74199e-05</seconds>
  </case>
  <case program="sparse_multiply" size="128">
    <counts operations="102912" integer_operations="25625.1" float_operations="12761.1" vector_operations="102912" instructions="6432" loads="51353.1" stores="127.611" scattered_accesses="51353.1" branches="12761.1" divergent_branches="12761.1" loops="127.611" unknown_loops="127.611" unknown_operations="102397" serial_operations="804" work_items="128" kernels="1" launches="1" replicated_bytes_up="4736.5" split_bytes_down="512" touched_bytes="34820"/>
    <seconds>6.62702e-06 2.55851e-05 2.51749e-05 2.5271e-05 2.52802e-05 2.53331e-05 2.54089e-05 2.53469e-05 2.52324e-05 2.49834e-05 2.47658e-05</seconds>
  </case>
  <case program="sparse_multiply" size="8848">
    <counts operations="7.11379e+06" integer_operations="1.77133e+06" float_operations="882110" vector_operations="7.11379e+06" instructions="444612" loads="3.54978e+06" stores="8821.1" scattered_accesses="3.54978e+06" branches="882110" divergent_branches="882110" loops="8821.1" unknown_loops="8821.1" unknown_operations="7.07822e+06" serial_operations="804" work_items="8848" kernels="1" launches="1" replicated_bytes_up="39616.5" split_bytes_down="35392" touched_bytes="104580"/>
    <seconds>2.55406e-05 2.7286e-05 2.57864e-05 2.52822e-05 2.51461e-05 2.50324e-05 2.41727e-05 2.38171e-05 2.42453e-05 2.40565e-05 2.32792e-05</seconds>
  </case>
  <case program="sparse_multiply" size="600000">
    <counts operations="4.824e+08" integer_operations="1.20118e+08" float_operations="5.98176e+07" vector_operations="4.824e+08" instructions="3.015e+07" loads="2.40718e+08" stores="598176" scattered_accesses="2.40718e+08" branches="5.98176e+07" divergent_branches="5.98176e+07" loops="598176" unknown_loops="598176" unknown_operations="4.79988e+08" serial_operations="804" work_items="600000" kernels="1" launches="1" split_bytes_up="2.4e+06" replicated_bytes_up="4224.5" split_bytes_down="2.4e+06" touched_bytes="4.8338e+06"/>
    <seconds>0.00161317 0.00156452 0.00139896 0.0012659 0.00102393 0.000833728 0.000632297 0.000484416 0.000328316 0.000171682 5.79988e-05</seconds>
  </case>
  <case program="sparse_multiply" size="536">
    <counts operations="430944" integer_operations="107305" float_operations="53437.1" vector_operations="430944" instructions="26934" loads="215041" stores="534.371" scattered_accesses="215041" branches="53437.1" divergent_branches="53437.1" loops="534.371" unknown_loops="534.371" unknown_operations="428789" serial_operations="804" work_items="536" kernels="1" launches="1" replicated_bytes_up="6368.5" split_bytes_down="2144" touched_bytes="38084"/>
    <seconds>2.47212e-06 2.71536e-05 2.67535e-05 2.61477e-05 2.54291e-05 2.5467e-05 2.54605e-05 2.5331e-05 2.55361e-05 2.55942e-05 2.62221e-05</seconds>
  </case>
  <case program="sparse_multiply" size="36080">
    <counts operations="2.90083e+07" integer_operations="7.22307e+06" float_operations="3.59703e+06" vector_operations="2.90083e+07" instructions="1.81302e+06" loads="1.44752e+07" stores="35970.3" scattered_accesses="1.44752e+07" branches="3.59703e+06" divergent_branches="3.59703e+06" loops="35970.3" unknown_loops="35970.3" unknown_operations="2.88633e+07" serial_operations="804" work_items="36080" kernels="1" launches="1" replicated_bytes_up="148544" split_bytes_down="144320" touched_bytes="322436"/>
    <seconds>0.000116109 0.000124089 0.000106415 9.26625e-05 7.88049e-05 6.34446e-05 4.92883e-05 3.78209e-05 2.47637e-05 2.48361e-05 2.47765e-05</seconds>
  </case>
  <case program="sparse_multiply" size="32">
    <counts operations="25728" integer_operations="6406.27" float_operations="3190.27" vector_operations="25728" instructions="1608" loads="12838.3" stores="31.9027" scattered_accesses="12838.3" branches="3190.27" divergent_branches="3190.27" loops="31.9027" unknown_loops="31.9027" unknown_operations="25599.4" serial_operations="804" work_items="32" kernels="1" launches="1" replicated_bytes_up="4352.5" split_bytes_down="128" touched_bytes="34052"/>
    <seconds>2.67567e-06 2.75742e-05 2.74464e-05 2.73253e-05 2.71154e-05 2.68773e-05 2.74163e-05 2.65532e-05 2.65746e-05 2.68042e-05 2.70315e-05</seconds>
  </case>
  <case program="transfer" size="8000">
    <counts operations="24000" vector_operations="24000" instructions="1500" loads="7992" stores="7992" serial_operations="3" work_items="8000" kernels="1" launches="1" split_bytes_up="32000" split_bytes_down="32000" touched_bytes="64000"/>
    <seconds>1.97319e-06 2.21831e-05 2.29494e-05 2.27656e-05 2.26198e-05 2.29092e-05 2.27064e-05 2.31254e-05 2.31661e-05 2.33807e-05 2.39659e-05</seconds>
  </case>
  <case program="transfer" size="154456">
    <counts operations="463368" vector_operations="463368" instructions="28960.5" loads="154302" stores="154302" serial_operations="3" work_items="154456" kernels="1" launches="1" split_bytes_up="617824" split_bytes_down="617824" touched_bytes="1.23565e+06"/>
    <seconds>4.52457e-06 1.96177e-05 2.09889e-05 2.17131e-05 2.14936e-05 2.16983e-05 2.1773e-05 2.21261e-05 2.20284e-05 2.26405e-05 2.25185e-05</seconds>
  </case>
  <case program="transfer" size="2982072">
    <counts operations="8.94622e+06" vector_operations="8.94622e+06" instructions="559138" loads="2.97909e+06" stores="2.97909e+06" serial_operations="3" work_items="2.98207e+06" kernels="1" launches="1" split_bytes_up="1.19283e+07" split_bytes_down="1.19283e+07" touched_bytes="2.38566e+07"/>
    <seconds>8.40351e-05 8.11825e-05 6.8937e-05 7.6496e-05 0.000100082 0.000123598 0.000147294 0.000171311 0.000193863 0.000217607 0.000241003</seconds>
  </case>
  <case program="transfer" size="21464">
    <counts operations="64392" vector_operations="64392" instructions="4024.5" loads="21442.5" stores="21442.5" serial_operations="3" work_items="21464" kernels="1" launches="1" split_bytes_up="85856" split_bytes_down="85856" touched_bytes="171712"/>
    <seconds>3.18937e-06 1.84934e-05 1.86168e-05 1.73768e-05 1.78229e-05 1.77938e-05 1.81818e-05 1.94032e-05 1.99498e-05 2.01914e-05 2.03094e-05</seconds>
  </case>
  <case program="transfer" size="414360">
    <counts operations="1.24308e+06" vector_operations="1.24308e+06" instructions="77692.5" loads="413946" stores="413946" serial_operations="3" work_items="414360" kernels="1" launches="1" split_bytes_up="1.65744e+06" split_bytes_down="1.65744e+06" touched_bytes="3.31488e+06"/>
    <seconds>1.0206e-05 2.15168e-05 2.18141e-05 2.2029e-05 2.21548e-05 2.32526e-05 2.40321e-05 2.74041e-05 3.07868e-05 3.44808e-05 3.77012e-05</seconds>
  </case>
  <case program="transfer" size="8000000">
    <counts operations="2.4e+07" vector_operations="2.4e+07" instructions="1.5e+06" loads="7.992e+06" stores="7.992e+06" serial_operations="3" work_items="8e+06" kernels="1" launches="1" split_bytes_up="3.2e+07" split_bytes_down="3.2e+07" touched_bytes="6.4e+07"/>
    <seconds>0.00029932 0.000435732 0.000401665 0.000342428 0.000302277 0.000342447 0.000397235 0.000469593 0.000510701 0.00057276 0.000635206</seconds>
  </case>
  <case program="transfer" size="57576">
    <counts operations="172728" vector_operations="172728" instructions="10795.5" loads="57518.4" stores="57518.4" serial_operations="3" work_items="57576" kernels="1" launches="1" split_bytes_up="230304" split_bytes_down="230304" touched_bytes="460608"/>
    <seconds>3.1831e-06 1.9686e-05 1.78628e-05 1.99237e-05 2.04663e-05 2.07525e-05 2.07559e-05 2.02043e-05 2.11984e-05 2.08933e-05 2.05129e-05</seconds>
  </case>
  <case program="transfer" size="1111600">
    <counts operations="3.3348e+06" vector_operations="3.3348e+06" instructions="208425" loads="1.11049e+06" stores="1.11049e+06" serial_operations="3" work_items="1.1116e+06" kernels="1" launches="1" split_bytes_up="4.4464e+06" split_bytes_down="4.4464e+06" touched_bytes="8.8928e+06"/>
    <seconds>2.79091e-05 2.71972e-05 2.51282e-05 3.09741e-05 4.00912e-05 4.94544e-05 5.82765e-05 6.71154e-05 7.58878e-05 8.47084e-05 9.30884e-05</seconds>
  </case>
  <case program="vector_add" size="10728">
    <counts operations="53640" float_operations="10728" vector_operations="53640" instructions="3352.5" loads="21456" stores="10728" serial_operations="5" work_items="10728" kernels="1" launches="1" split_bytes_up="85824" split_bytes_down="42912" touched_bytes="128736"/>
    <seconds>2.88367e-06 1.80653e-05 1.89053e-05 1.73342e-05 1.73767e-05 1.73472e-05 1.75516e-05 1.75891e-05 1.76692e-05 1.76927e-05 1.80169e-05</seconds>
  </case>
  <case program="vector_add" size="207176">
    <counts operations="1.03588e+06" float_operations="207176" vector_operations="1.03588e+06" instructions="64742.5" loads="414352" stores="207176" serial_operations="5" work_items="207176" kernels="1" launches="1" split_bytes_up="1.65741e+06" split_bytes_down="828704" touched_bytes="2.48611e+06"/>
    <seconds>6.34714e-06 2.1699e-05 2.21154e-05 2.20517e-05 2.24441e-05 2.27862e-05 2.31076e-05 2.50889e-05 2.81339e-05 3.11262e-05 3.42424e-05</seconds>
  </case>
  <case program="vector_add" size="4000000">
    <counts operations="2e+07" float_operations="4e+06" vector_operations="2e+07" instructions="1.25e+06" loads="8e+06" stores="4e+06" serial_operations="5" work_items="4e+06" kernels="1" launches="1" split_bytes_up="3.2e+07" split_bytes_down="1.6e+07" touched_bytes="4.8e+07"/>
    <seconds>0.000149483 0.000185326 0.000161485 0.000185761 0.000250702 0.000302516 0.000364402 0.000425767 0.000481712 0.000547843 0.000601528</seconds>
  </case>
  <case program="vector_add" size="28784">
    <counts operations="143920" float_operations="28784" vector_operations="143920" instructions="8995" loads="57568" stores="28784" serial_operations="5" work_items="28784" kernels="1" launches="1" split_bytes_up="230272" split_bytes_down="115136" touched_bytes="345408"/>
    <seconds>6.94688e-06 1.97828e-05 1.76126e-05 1.78434e-05 1.81707e-05 1.97514e-05 2.08276e-05 2.12314e-05 2.14913e-05 2.13333e-05 2.13809e-05</seconds>
  </case>
  <case program="vector_add" size="555800">
    <counts operations="2.779e+06" float_operations="555800" vector_operations="2.779e+06" instructions="173688" loads="1.1116e+06" stores="555800" serial_operations="5" work_items="555800" kernels="1" launches="1" split_bytes_up="4.4464e+06" split_bytes_down="2.2232e+06" touched_bytes="6.6696e+06"/>
    <seconds>2.12705e-05 2.33784e-05 2.37797e-05 2.91888e-05 3.67079e-05 4.49224e-05 5.30115e-05 6.1348e-05 6.98156e-05 7.80163e-05 8.63013e-05</seconds>
  </case>
  <case program="vector_add" size="4000">
    <counts operations="20000" float_operations="4000" vector_operations="20000" instructions="1250" loads="8000" stores="4000" serial_operations="5" work_items="4000" kernels="1" launches="1" split_bytes_up="32000" split_bytes_down="16000" touched_bytes="48000"/>
    <seconds>1.77083e-06 2.27738e-05 2.3319e-05 2.29688e-05 2.29706e-05 2.29219e-05 2.32817e-05 2.32189e-05 2.30875e-05 2.39937e-05 2.45062e-05</seconds>
  </case>
  <case program="vector_add" size="77224">
    <counts operations="386120" float_operations="77224" vector_operations="386120" instructions="24132.5" loads="154448" stores="77224" serial_operations="5" work_items="77224" kernels="1" launches="1" split_bytes_up="617792" split_bytes_down="308896" touched_bytes="926688"/>
    <seconds>3.55936e-06 1.82944e-05 2.04199e-05 2.17893e-05 2.16127e-05 2.20319e-05 2.19792e-05 2.21218e-05 2.22064e-05 2.21573e-05 2.21115e-05</seconds>
  </case>
  <case program="vector_add" size="1491040">
    <counts operations="7.4552e+06" float_operations="1.49104e+06" vector_operations="7.4552e+06" instructions="465950" loads="2.98208e+06" stores="1.49104e+06" serial_operations="5" work_items="1.49104e+06" kernels="1" launches="1" split_bytes_up="1.19283e+07" split_bytes_down="5.96416e+06" touched_bytes="1.78925e+07"/>
    <seconds>5.79488e-05 5.81553e-05 5.56382e-05 6.97803e-05 9.21597e-05 0.000114421 0.000136367 0.000158756 0.000181103 0.000202924 0.000226146</seconds>
  </case>
  <case program="linear_regression" size="4000000">
    <counts operations="1.01388e+08" integer_operations="62723.3" double_operations="4.02728e+07" vector_operations="1.01388e+08" instructions="6.33677e+06" loads="2.42568e+07" stores="1.62659e+07" scattered_accesses="249905" branches="1.62488e+07" divergent_branches="249905" loops="249905" serial_operations="803.062" work_items="4.06251e+06" kernels="2" launches="2" waits="1" split_bytes_up="3.2e+07" split_bytes_down="2.00038e+06" touched_bytes="2.9e+08"/>
    <seconds>0.00312177 0.00276328 0.00225076 0.0019645 0.00157771 0.00134877 0.00106619 0.000744919 0.00200992 0.000498656 0.000604303</seconds>
  </case>
</profile>
