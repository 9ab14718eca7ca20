<?xml version="1.0" encoding="UTF-8"?>
<profile version="1">
  <platform version="1" rates="measured">
    <component name="cpu" kind="cpu" model="Intel(R) Xeon(R) Processor" driver="native">
      <cores count="16"/>
      <caches core-bytes="2097152" shared-bytes="314572800"/>
      <memory bytes="135128395776" bytes-per-second="1.2e+11" thread-bytes-per-second="1.23e+10"/>
      <operations-per-second integer="4.54e+09" float="3.45e+09" double="4.27e+09" slow="2.33e+08" serial="7.28e+08"/>
      <accesses-per-second gather="1.48e+09" atomic="2.77e+08"/>
      <seconds launch="1.05e-06" round-trip="1.62e-06" start="0.000167"/>
    </component>
    <component name="cl0" kind="gpu" model="NVIDIA H200" driver="580.178.04">
      <cores count="132"/>
      <caches core-bytes="49152" shared-bytes="4325376"/>
      <memory bytes="150109880320" bytes-per-second="4.17e+12" thread-bytes-per-second="3.49e+08"/>
      <operations-per-second integer="3.27e+13" float="3.29e+13" double="1.66e+13" slow="1.78e+12" serial="4.84e+08"/>
      <accesses-per-second gather="7.83e+11" atomic="6.78e+10"/>
      <seconds launch="6.23e-06" round-trip="1.11e-05" start="0.376"/>
    </component>
    <component name="cl1" kind="cpu" model="cpu-skylake-avx512-Intel(R) Xeon(R) Processor" driver="5.0+debian">
      <cores count="16"/>
      <caches core-bytes="2097152" shared-bytes="314572800"/>
      <memory bytes="132980912128" bytes-per-second="1.53e+11" thread-bytes-per-second="2.25e+10"/>
      <operations-per-second integer="2.43e+11" float="8.21e+10" double="7.95e+10" slow="2.92e+10" serial="6.54e+08"/>
      <accesses-per-second gather="2.24e+10" atomic="2.02e+08"/>
      <seconds launch="3.21e-05" round-trip="5.52e-05" start="0.192"/>
    </component>
    <link from="cpu" to="cl0">
      <up latency-seconds="2.89e-06" bytes-per-second="5.54e+10"/>
      <down latency-seconds="5.08e-06" bytes-per-second="5.58e+10"/>
      <duplex bytes-per-second="5e+10"/>
    </link>
    <link from="cpu" to="cl1">
      <up latency-seconds="1.25e-05" bytes-per-second="1.17e+10"/>
      <down latency-seconds="1.31e-05" bytes-per-second="8.36e+09"/>
      <duplex bytes-per-second="1.1e+10"/>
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
    <counts operations="95500" integer_operations="14038.5" float_operations="57491" slow_operations="2502.1" vector_operations="95500" instructions="5968.75" vector_instructions="5214.3" vector_divisions="156.62" vector_accesses="437.39" loads="1499.35" stores="1002.75" serial_operations="191" work_items="500" kernels="1" launches="1" split_bytes_up="6000" split_bytes_down="4000" touched_bytes="10000"/>
    <seconds>3.34487e-06 2.69136e-05 2.28311e-05 2.26728e-05 2.24718e-05 2.25602e-05 2.34619e-05 2.78055e-05 2.84009e-05 2.86274e-05 2.33495e-05</seconds>
  </case>
  <case program="black_scholes" size="19240">
    <counts operations="3.67484e+06" integer_operations="540201" float_operations="2.21225e+06" slow_operations="96280.8" vector_operations="3.67484e+06" instructions="229678" vector_instructions="200646" vector_divisions="6026.74" vector_accesses="16830.8" loads="57695" stores="38585.8" serial_operations="191" work_items="19240" kernels="1" launches="1" split_bytes_up="230880" split_bytes_down="153920" touched_bytes="384800"/>
    <seconds>7.31218e-06 2.79997e-05 2.5232e-05 1.8118e-05 1.9833e-05 2.09249e-05 2.25698e-05 2.19053e-05 2.12009e-05 2.20098e-05 2.12756e-05</seconds>
  </case>
  <case program="black_scholes" size="740488">
    <counts operations="1.41433e+08" integer_operations="2.07907e+07" float_operations="8.51428e+07" slow_operations="3.70555e+06" vector_operations="1.41433e+08" instructions="8.83958e+06" vector_instructions="7.72225e+06" vector_divisions="231950" vector_accesses="647764" loads="2.2205e+06" stores="1.48505e+06" serial_operations="191" work_items="740488" kernels="1" launches="1" split_bytes_up="8.88586e+06" split_bytes_down="5.9239e+06" touched_bytes="1.48098e+07"/>
    <seconds>0.000284488 0.000279475 0.000247565 0.000209752 0.000198842 0.000159969 0.000126755 0.000119698 0.00013641 0.000153024 0.000169909</seconds>
  </case>
  <case program="black_scholes" size="1688">
    <counts operations="322408" integer_operations="47394" float_operations="194090" slow_operations="8447.09" vector_operations="322408" instructions="20150.5" vector_instructions="17603.5" vector_divisions="528.749" vector_accesses="1476.63" loads="5061.81" stores="3385.28" serial_operations="191" work_items="1688" kernels="1" launches="1" split_bytes_up="20256" split_bytes_down="13504" touched_bytes="33760"/>
    <seconds>7.84903e-06 2.4072e-05 2.22968e-05 2.26453e-05 2.28231e-05 2.25049e-05 2.27399e-05 2.30162e-05 2.29785e-05 2.30895e-05 2.32776e-05</seconds>
  </case>
  <case program="black_scholes" size="64960">
    <counts operations="1.24074e+07" integer_operations="1.82388e+06" float_operations="7.46923e+06" slow_operations="325073" vector_operations="1.24074e+07" instructions="775460" vector_instructions="677442" vector_divisions="20348.1" vector_accesses="56825.7" loads="194796" stores="130277" serial_operations="191" work_items="64960" kernels="1" launches="1" split_bytes_up="779520" split_bytes_down="519680" touched_bytes="1.2992e+06"/>
    <seconds>2.18568e-05 2.5057e-05 2.32791e-05 2.57255e-05 2.83379e-05 2.16534e-05 2.88985e-05 2.75093e-05 2.90801e-05 2.24685e-05 2.69711e-05</seconds>
  </case>
  <case program="black_scholes" size="2500000">
    <counts operations="4.775e+08" integer_operations="7.01925e+07" float_operations="2.87455e+08" slow_operations="1.25105e+07" vector_operations="4.775e+08" instructions="2.98438e+07" vector_instructions="2.60715e+07" vector_divisions="783100" vector_accesses="2.18695e+06" loads="7.49675e+06" stores="5.01375e+06" serial_operations="191" work_items="2.5e+06" kernels="1" launches="1" split_bytes_up="3e+07" split_bytes_down="2e+07" touched_bytes="5e+07"/>
    <seconds>0.000907757 0.000781946 0.000818346 0.000727679 0.000636512 0.00050316 0.00041874 0.000395832 0.000452058 0.000508778 0.000563361</seconds>
  </case>
  <case program="black_scholes" size="5696">
    <counts operations="1.08794e+06" integer_operations="159927" float_operations="654937" slow_operations="28503.9" vector_operations="1.08794e+06" instructions="67996" vector_instructions="59401.3" vector_divisions="1784.22" vector_accesses="4982.75" loads="17080.6" stores="11423.3" serial_operations="191" work_items="5696" kernels="1" launches="1" split_bytes_up="68352" split_bytes_down="45568" touched_bytes="113920"/>
    <seconds>2.93927e-06 2.62338e-05 2.18765e-05 1.99911e-05 1.84247e-05 1.83082e-05 1.91325e-05 1.80181e-05 1.80083e-05 1.80512e-05 1.8117e-05</seconds>
  </case>
  <case program="black_scholes" size="219328">
    <counts operations="4.18916e+07" integer_operations="6.15807e+06" float_operations="2.52188e+07" slow_operations="1.09756e+06" vector_operations="4.18916e+07" instructions="2.61823e+06" vector_instructions="2.28728e+06" vector_divisions="68702.3" vector_accesses="191864" loads="657699" stores="439862" serial_operations="191" work_items="219328" kernels="1" launches="1" split_bytes_up="2.63194e+06" split_bytes_down="1.75462e+06" touched_bytes="4.38656e+06"/>
    <seconds>8.07321e-05 8.0955e-05 7.69591e-05 6.43959e-05 5.33158e-05 4.62571e-05 4.26931e-05 3.78172e-05 4.28859e-05 4.77024e-05 5.26943e-05</seconds>
  </case>
  <case program="byte_compression" size="672">
    <counts operations="69888" integer_operations="44378.9" vector_operations="69888" instructions="1092" vector_instructions="16703.2" lane_accesses="25509.1" loads="2690.69" stores="11391.7" scattered_accesses="11391.7" branches="10762.8" divergent_branches="10762.8" loops="2690.69" unknown_loops="2690.69" unknown_operations="42981.1" serial_operations="104" work_items="672" kernels="1" launches="1" split_bytes_up="10752" split_bytes_down="11424" touched_bytes="33600"/>
    <seconds>5.76249e-06 3.07525e-05 2.9698e-05 3.04229e-05 3.00476e-05 3.00709e-05 2.99193e-05 3.01336e-05 2.9795e-05 3.08085e-05 2.97699e-05</seconds>
  </case>
  <case program="byte_compression" size="25984">
    <counts operations="2.70234e+06" integer_operations="1.71598e+06" vector_operations="2.70234e+06" instructions="42224" vector_instructions="645858" lane_accesses="986353" loads="104040" stores="440481" scattered_accesses="440481" branches="416160" divergent_branches="416160" loops="104040" unknown_loops="104040" unknown_operations="1.66194e+06" serial_operations="104" work_items="25984" kernels="1" launches="1" split_bytes_up="415744" split_bytes_down="441728" touched_bytes="1.2992e+06"/>
    <seconds>2.86517e-05 2.92377e-05 3.43419e-05 3.45719e-05 3.08185e-05 3.76784e-05 3.85988e-05 3.75749e-05 4.0492e-05 4.04191e-05 3.02789e-05</seconds>
  </case>
  <case program="byte_compression" size="1000000">
    <counts operations="1.04e+08" integer_operations="6.604e+07" vector_operations="1.04e+08" instructions="1.625e+06" vector_instructions="2.4856e+07" lane_accesses="3.796e+07" loads="4.004e+06" stores="1.6952e+07" scattered_accesses="1.6952e+07" branches="1.6016e+07" divergent_branches="1.6016e+07" loops="4.004e+06" unknown_loops="4.004e+06" unknown_operations="6.396e+07" serial_operations="104" work_items="1e+06" kernels="1" launches="1" split_bytes_up="1.6e+07" split_bytes_down="1.7e+07" touched_bytes="5e+07"/>
    <seconds>0.00077578 0.000719111 0.000728784 0.000659583 0.000563894 0.000467176 0.000371241 0.000281819 0.000270329 0.000302646 0.00033644</seconds>
  </case>
  <case program="byte_compression" size="2280">
    <counts operations="237120" integer_operations="150571" vector_operations="237120" instructions="3705" vector_instructions="56671.7" lane_accesses="86548.8" loads="9129.12" stores="38650.6" scattered_accesses="38650.6" branches="36516.5" divergent_branches="36516.5" loops="9129.12" unknown_loops="9129.12" unknown_operations="145829" serial_operations="104" work_items="2280" kernels="1" launches="1" split_bytes_up="36480" split_bytes_down="38760" touched_bytes="114000"/>
    <seconds>6.55706e-06 2.72421e-05 2.7482e-05 2.74698e-05 2.78568e-05 2.77616e-05 2.82922e-05 2.64545e-05 2.64606e-05 2.65349e-05 2.65088e-05</seconds>
  </case>
  <case program="byte_compression" size="87728">
    <counts operations="9.12371e+06" integer_operations="5.79356e+06" vector_operations="9.12371e+06" instructions="142558" vector_instructions="2.18057e+06" lane_accesses="3.33015e+06" loads="351263" stores="1.48717e+06" scattered_accesses="1.48717e+06" branches="1.40505e+06" divergent_branches="1.40505e+06" loops="351263" unknown_loops="351263" unknown_operations="5.61108e+06" serial_operations="104" work_items="87728" kernels="1" launches="1" split_bytes_up="1.40365e+06" split_bytes_down="1.49138e+06" touched_bytes="4.3864e+06"/>
    <seconds>7.7037e-05 7.86318e-05 6.92007e-05 6.49304e-05 5.39135e-05 4.74056e-05 4.3675e-05 4.20554e-05 3.66795e-05 4.12393e-05 3.46179e-05</seconds>
  </case>
  <case program="byte_compression" size="200">
    <counts operations="20800" integer_operations="13208" vector_operations="20800" instructions="325" vector_instructions="4971.2" lane_accesses="7592" loads="800.8" stores="3390.4" scattered_accesses="3390.4" branches="3203.2" divergent_branches="3203.2" loops="800.8" unknown_loops="800.8" unknown_operations="12792" serial_operations="104" work_items="200" kernels="1" launches="1" split_bytes_up="3200" split_bytes_down="3400" touched_bytes="10000"/>
    <seconds>2.94731e-06 3.82456e-05 3.14492e-05 3.14967e-05 3.14172e-05 3.21269e-05 3.08524e-05 3.11692e-05 3.11039e-05 3.10842e-05 3.08515e-05</seconds>
  </case>
  <case program="byte_compression" size="7696">
    <counts operations="800384" integer_operations="508244" vector_operations="800384" instructions="12506" vector_instructions="191292" lane_accesses="292140" loads="30814.8" stores="130463" scattered_accesses="130463" branches="123259" divergent_branches="123259" loops="30814.8" unknown_loops="30814.8" unknown_operations="492236" serial_operations="104" work_items="7696" kernels="1" launches="1" split_bytes_up="123136" split_bytes_down="130832" touched_bytes="384800"/>
    <seconds>1.45685e-05 2.85659e-05 2.68306e-05 2.65928e-05 3.29682e-05 3.37368e-05 3.70949e-05 3.44961e-05 3.13934e-05 3.07434e-05 2.9606e-05</seconds>
  </case>
  <case program="byte_compression" size="296192">
    <counts operations="3.0804e+07" integer_operations="1.95605e+07" vector_operations="3.0804e+07" instructions="481312" vector_instructions="7.36215e+06" lane_accesses="1.12434e+07" loads="1.18595e+06" stores="5.02105e+06" scattered_accesses="5.02105e+06" branches="4.74381e+06" divergent_branches="4.74381e+06" loops="1.18595e+06" unknown_loops="1.18595e+06" unknown_operations="1.89444e+07" serial_operations="104" work_items="296192" kernels="1" launches="1" split_bytes_up="4.73907e+06" split_bytes_down="5.03526e+06" touched_bytes="1.48096e+07"/>
    <seconds>0.000260413 0.000246616 0.000230504 0.000203377 0.000173678 0.000150234 0.000108017 9.46814e-05 8.47767e-05 9.4946e-05 0.000104321</seconds>
  </case>
  <case program="chunked_reduction" size="35096">
    <counts operations="211914" integer_operations="70355.4" vector_operations="211914" instructions="13244.6" vector_instructions="15363.8" vector_accesses="137.32" lane_accesses="35177.7" chained_steps="275.488" loads="35177.7" stores="548.857" scattered_accesses="35177.7" branches="70355.4" loops="548.857" serial_operations="386" work_items="549" kernels="1" launches="1" split_bytes_up="140384" split_bytes_down="4392" touched_bytes="144776"/>
    <seconds>2.18485e-06 2.63705e-05 2.08943e-05 2.0022e-05 2.08232e-05 2.02078e-05 2.00205e-05 2.06515e-05 2.09327e-05 2.07586e-05 2.06952e-05</seconds>
  </case>
  <case program="chunked_reduction" size="911880">
    <counts operations="5.50011e+06" integer_operations="1.82604e+06" vector_operations="5.50011e+06" instructions="343757" vector_instructions="398758" vector_accesses="3564.07" lane_accesses="913019" chained_steps="7150.15" loads="913019" stores="14245.3" scattered_accesses="913019" branches="1.82604e+06" loops="14245.3" serial_operations="386" work_items="14249" kernels="1" launches="1" split_bytes_up="3.64752e+06" split_bytes_down="113992" touched_bytes="3.76151e+06"/>
    <seconds>2.79126e-05 3.35441e-05 2.78984e-05 2.78784e-05 3.00715e-05 3.56865e-05 4.31003e-05 4.89173e-05 5.59799e-05 6.19958e-05 6.89266e-05</seconds>
  </case>
  <case program="chunked_reduction" size="4000">
    <counts operations="24318" integer_operations="8073.58" vector_operations="24318" instructions="1519.88" vector_instructions="1763.05" vector_accesses="15.7581" lane_accesses="4036.79" chained_steps="31.6134" loads="4036.79" stores="62.9836" scattered_accesses="4036.79" branches="8073.58" loops="62.9836" serial_operations="386" work_items="63" kernels="1" launches="1" split_bytes_up="16000" split_bytes_down="504" touched_bytes="16504"/>
    <seconds>3.68296e-06 2.41723e-05 2.42232e-05 2.39217e-05 2.38065e-05 2.39782e-05 2.84745e-05 2.50862e-05 2.3961e-05 2.41359e-05 2.39072e-05</seconds>
  </case>
  <case program="chunked_reduction" size="103944">
    <counts operations="627250" integer_operations="208247" vector_operations="627250" instructions="39203.1" vector_instructions="45475.6" vector_accesses="406.458" lane_accesses="104123" chained_steps="815.425" loads="104123" stores="1624.58" scattered_accesses="104123" branches="208247" loops="1624.58" serial_operations="386" work_items="1625" kernels="1" launches="1" split_bytes_up="415776" split_bytes_down="13000" touched_bytes="428776"/>
    <seconds>3.40495e-06 2.21968e-05 2.54408e-05 2.25238e-05 2.0881e-05 2.15831e-05 2.17668e-05 2.10675e-05 2.81028e-05 2.1859e-05 2.13582e-05</seconds>
  </case>
  <case program="chunked_reduction" size="2700936">
    <counts operations="1.62904e+07" integer_operations="5.4084e+06" vector_operations="1.62904e+07" instructions="1.01815e+06" vector_instructions="1.18105e+06" vector_accesses="10556.2" lane_accesses="2.7042e+06" chained_steps="21177.5" loads="2.7042e+06" stores="42192" scattered_accesses="2.7042e+06" branches="5.4084e+06" loops="42192" serial_operations="386" work_items="42203" kernels="1" launches="1" split_bytes_up="1.08037e+07" split_bytes_down="337624" touched_bytes="1.11414e+07"/>
    <seconds>9.6033e-05 0.000106457 9.4443e-05 8.77433e-05 8.11052e-05 0.000101294 0.000120184 0.00014038 0.000159189 0.000179322 0.000198321</seconds>
  </case>
  <case program="chunked_reduction" size="11848">
    <counts operations="71796" integer_operations="23836.3" vector_operations="71796" instructions="4487.25" vector_instructions="5205.21" vector_accesses="46.5238" lane_accesses="11918.1" chained_steps="93.3348" loads="11918.1" stores="185.952" scattered_accesses="11918.1" branches="23836.3" loops="185.952" serial_operations="386" work_items="186" kernels="1" launches="1" split_bytes_up="47392" split_bytes_down="1488" touched_bytes="48880"/>
    <seconds>4.35808e-06 2.13616e-05 2.0552e-05 2.19329e-05 2.13476e-05 2.27908e-05 2.01496e-05 1.96849e-05 2.07561e-05 1.98748e-05 2.07678e-05</seconds>
  </case>
  <case program="chunked_reduction" size="307864">
    <counts operations="1.85705e+06" integer_operations="616539" vector_operations="1.85705e+06" instructions="116065" vector_instructions="134636" vector_accesses="1203.37" lane_accesses="308270" chained_steps="2414.16" loads="308270" stores="4809.75" scattered_accesses="308270" branches="616539" loops="4809.75" serial_operations="386" work_items="4811" kernels="1" launches="1" split_bytes_up="1.23146e+06" split_bytes_down="38488" touched_bytes="1.26994e+06"/>
    <seconds>1.03183e-05 2.43425e-05 2.44303e-05 2.82825e-05 2.79752e-05 2.23694e-05 2.90554e-05 2.98265e-05 2.8889e-05 2.9693e-05 2.62441e-05</seconds>
  </case>
  <case program="chunked_reduction" size="8000000">
    <counts operations="4.825e+07" integer_operations="1.6019e+07" vector_operations="4.825e+07" instructions="3.01562e+06" vector_instructions="3.49812e+06" vector_accesses="31266" lane_accesses="8.0095e+06" chained_steps="62725" loads="8.0095e+06" stores="124967" scattered_accesses="8.0095e+06" branches="1.6019e+07" loops="124967" serial_operations="386" work_items="125000" kernels="1" launches="1" split_bytes_up="3.2e+07" split_bytes_down="1e+06" touched_bytes="3.3e+07"/>
    <seconds>0.000299837 0.0002893 0.000251231 0.000220165 0.000234091 0.000292481 0.000349568 0.000408441 0.0004652 0.000522905 0.000580095</seconds>
  </case>
  <case program="collatz" size="2704">
    <counts operations="6.76811e+06" integer_operations="2.1658e+06" vector_operations="6.76811e+06" instructions="423007" vector_instructions="186123" vector_divisions="16920.3" vector_accesses="506.932" chained_steps="71742" loads="2707.24" stores="2707.24" branches="270724" divergent_branches="270724" loops="2707.24" unknown_loops="2707.24" unknown_operations="6.76134e+06" serial_operations="2503" work_items="2704" kernels="1" launches="1" split_bytes_up="5408" split_bytes_down="5408" touched_bytes="10816"/>
    <seconds>1.27099e-05 3.08838e-05 3.18552e-05 2.30649e-05 2.32083e-05 2.31957e-05 2.33773e-05 2.36668e-05 2.36139e-05 2.36859e-05 2.3484e-05</seconds>
  </case>
  <case program="collatz" size="227968">
    <counts operations="5.70604e+08" integer_operations="1.82593e+08" vector_operations="5.70604e+08" instructions="3.56627e+07" vector_instructions="1.56916e+07" vector_divisions="1.42651e+06" vector_accesses="42738.2" chained_steps="6.0484e+06" loads="228242" stores="228242" branches="2.28242e+07" divergent_branches="2.28242e+07" loops="228242" unknown_loops="228242" unknown_operations="5.70033e+08" serial_operations="2503" work_items="227968" kernels="1" launches="1" split_bytes_up="455936" split_bytes_down="455936" touched_bytes="911872"/>
    <seconds>0.00111945 0.00110102 0.000927152 0.00083107 0.000733674 0.000619034 0.000455234 0.000363499 0.000240289 0.000122027 2.90165e-05</seconds>
  </case>
  <case program="collatz" size="144">
    <counts operations="360432" integer_operations="115338" vector_operations="360432" instructions="22527" vector_instructions="9911.88" vector_divisions="901.08" vector_accesses="26.9964" chained_steps="3820.58" loads="144.173" stores="144.173" branches="14417.3" divergent_branches="14417.3" loops="144.173" unknown_loops="144.173" unknown_operations="360072" serial_operations="2503" work_items="144" kernels="1" launches="1" split_bytes_up="288" split_bytes_down="288" touched_bytes="576"/>
    <seconds>2.14756e-06 2.37642e-05 2.30948e-05 2.31765e-05 2.32023e-05 2.31851e-05 2.33609e-05 2.31498e-05 2.31702e-05 2.32614e-05 2.31508e-05</seconds>
  </case>
  <case program="collatz" size="11848">
    <counts operations="2.96555e+07" integer_operations="9.48977e+06" vector_operations="2.96555e+07" instructions="1.85347e+06" vector_instructions="815527" vector_divisions="74138.9" vector_accesses="2221.2" chained_steps="314349" loads="11862.2" stores="11862.2" branches="1.18622e+06" divergent_branches="1.18622e+06" loops="11862.2" unknown_loops="11862.2" unknown_operations="2.96259e+07" serial_operations="2503" work_items="11848" kernels="1" launches="1" split_bytes_up="23696" split_bytes_down="23696" touched_bytes="47392"/>
    <seconds>5.55814e-05 5.63196e-05 4.91364e-05 4.08597e-05 3.67819e-05 3.02223e-05 2.94045e-05 2.93706e-05 2.91247e-05 3.06066e-05 2.49116e-05</seconds>
  </case>
  <case program="collatz" size="1000000">
    <counts operations="2.503e+09" integer_operations="8.0096e+08" vector_operations="2.503e+09" instructions="1.56438e+08" vector_instructions="6.88325e+07" vector_divisions="6.2575e+06" vector_accesses="187475" chained_steps="2.65318e+07" loads="1.0012e+06" stores="1.0012e+06" branches="1.0012e+08" divergent_branches="1.0012e+08" loops="1.0012e+06" unknown_loops="1.0012e+06" unknown_operations="2.5005e+09" serial_operations="2503" work_items="1e+06" kernels="1" launches="1" split_bytes_up="2e+06" split_bytes_down="2e+06" touched_bytes="4e+06"/>
    <seconds>0.00484762 0.00509205 0.00458538 0.00391835 0.00340235 0.00289829 0.00231672 0.00153149 0.00106652 0.000551542 9.31401e-05</seconds>
  </case>
  <case program="collatz" size="616">
    <counts operations="1.54185e+06" integer_operations="493391" vector_operations="1.54185e+06" instructions="96365.5" vector_instructions="42400.8" vector_divisions="3854.62" vector_accesses="115.484" chained_steps="16343.6" loads="616.739" stores="616.739" branches="61673.9" divergent_branches="61673.9" loops="616.739" unknown_loops="616.739" unknown_operations="1.54031e+06" serial_operations="2503" work_items="616" kernels="1" launches="1" split_bytes_up="1232" split_bytes_down="1232" touched_bytes="2464"/>
    <seconds>3.08072e-06 2.2925e-05 2.32045e-05 2.3148e-05 2.32337e-05 2.34897e-05 2.36515e-05 2.36475e-05 2.37724e-05 2.34274e-05 2.34046e-05</seconds>
  </case>
  <case program="collatz" size="51968">
    <counts operations="1.30076e+08" integer_operations="4.16243e+07" vector_operations="1.30076e+08" instructions="8.12974e+06" vector_instructions="3.57709e+06" vector_divisions="325190" vector_accesses="9742.69" chained_steps="1.3788e+06" loads="52030.4" stores="52030.4" branches="5.20304e+06" divergent_branches="5.20304e+06" loops="52030.4" unknown_loops="52030.4" unknown_operations="1.29946e+08" serial_operations="2503" work_items="51968" kernels="1" launches="1" split_bytes_up="103936" split_bytes_down="103936" touched_bytes="207872"/>
    <seconds>0.000238555 0.000251719 0.000222267 0.000187969 0.000160222 0.00013275 0.00010858 8.03264e-05 5.4482e-05 2.55026e-05 2.18282e-05</seconds>
  </case>
  <case program="collatz" size="32">
    <counts operations="80096" integer_operations="25630.7" vector_operations="80096" instructions="5006" vector_instructions="2202.64" vector_divisions="200.24" vector_accesses="5.99919" chained_steps="849.018" loads="32.0384" stores="32.0384" branches="3203.84" divergent_branches="3203.84" loops="32.0384" unknown_loops="32.0384" unknown_operations="80015.9" serial_operations="2503" work_items="32" kernels="1" launches="1" split_bytes_up="64" split_bytes_down="64" touched_bytes="128"/>
    <seconds>2.97361e-06 3.31704e-05 2.83357e-05 2.28931e-05 2.30666e-05 2.30246e-05 2.3003e-05 2.28979e-05 2.29684e-05 2.30613e-05 2.32141e-05</seconds>
  </case>
  <case program="convolution" size="64x64">
    <counts operations="81984" float_operations="36892.8" vector_operations="81984" instructions="5124" vector_instructions="2303.75" vector_accesses="2820.25" loads="36892.8" stores="4099.2" serial_operations="20.0156" work_items="4096" kernels="1" launches="1" split_bytes_up="16384" split_bytes_down="16384" touched_bytes="32768"/>
    <seconds>3.54973e-06 2.73644e-05 3.05055e-05 3.01244e-05 3.03452e-05 3.12013e-05 3.13387e-05 3.13184e-05 2.4522e-05 2.40971e-05 2.46517e-05</seconds>
  </case>
  <case program="convolution" size="320x320">
    <counts operations="2.04832e+06" float_operations="921744" vector_operations="2.04832e+06" instructions="128020" vector_instructions="57557.8" vector_accesses="70462.2" loads="921744" stores="102416" serial_operations="20.0031" work_items="102400" kernels="1" launches="1" split_bytes_up="409600" split_bytes_down="409600" touched_bytes="819200"/>
    <seconds>4.752e-06 2.48715e-05 2.60893e-05 2.55507e-05 2.12661e-05 2.27763e-05 2.55184e-05 2.11749e-05 2.50587e-05 2.14383e-05 2.16746e-05</seconds>
  </case>
  <case program="convolution" size="1632x1632">
    <counts operations="5.32701e+07" float_operations="2.39715e+07" vector_operations="5.32701e+07" instructions="3.32938e+06" vector_instructions="1.49689e+06" vector_accesses="1.83249e+06" loads="2.39715e+07" stores="2.66351e+06" serial_operations="20.0006" work_items="2.66342e+06" kernels="1" launches="1" split_bytes_up="1.06537e+07" split_bytes_down="1.06537e+07" touched_bytes="2.13074e+07"/>
    <seconds>9.30693e-05 8.86964e-05 8.20125e-05 8.89518e-05 9.01137e-05 0.000111426 0.00013167 0.000153711 0.000174607 0.000194668 0.000215324</seconds>
  </case>
  <case program="convolution" size="110x110">
    <counts operations="242110" float_operations="108949" vector_operations="242110" instructions="15131.9" vector_instructions="6803.29" vector_accesses="8328.58" loads="108949" stores="12105.5" serial_operations="20.0091" work_items="12100" kernels="1" launches="1" split_bytes_up="48400" split_bytes_down="48400" touched_bytes="96800"/>
    <seconds>3.36975e-06 1.96424e-05 1.93886e-05 1.94904e-05 1.98266e-05 1.81875e-05 1.81345e-05 1.79571e-05 1.8212e-05 1.83196e-05 1.91668e-05</seconds>
  </case>
  <case program="convolution" size="552x552">
    <counts operations="6.09463e+06" float_operations="2.74258e+06" vector_operations="6.09463e+06" instructions="380914" vector_instructions="171259" vector_accesses="209655" loads="2.74258e+06" stores="304732" serial_operations="20.0018" work_items="304704" kernels="1" launches="1" split_bytes_up="1.21882e+06" split_bytes_down="1.21882e+06" touched_bytes="2.43763e+06"/>
    <seconds>1.25199e-05 2.51478e-05 2.25436e-05 2.36035e-05 2.35904e-05 2.74538e-05 2.36028e-05 2.37204e-05 3.18187e-05 3.15567e-05 2.83837e-05</seconds>
  </case>
  <case program="convolution" size="2800x2800">
    <counts operations="1.56803e+08" float_operations="7.05613e+07" vector_operations="1.56803e+08" instructions="9.80018e+06" vector_instructions="4.40616e+06" vector_accesses="5.39402e+06" loads="7.05613e+07" stores="7.84014e+06" serial_operations="20.0004" work_items="7.84e+06" kernels="1" launches="1" split_bytes_up="3.136e+07" split_bytes_down="3.136e+07" touched_bytes="6.272e+07"/>
    <seconds>0.000283623 0.000344093 0.000278452 0.000232572 0.000255109 0.000316598 0.000378899 0.000439422 0.000502523 0.000563328 0.0006214</seconds>
  </case>
  <case program="convolution" size="192x192">
    <counts operations="737472" float_operations="331862" vector_operations="737472" instructions="46092" vector_instructions="20723" vector_accesses="25369" loads="331862" stores="36873.6" serial_operations="20.0052" work_items="36864" kernels="1" launches="1" split_bytes_up="147456" split_bytes_down="147456" touched_bytes="294912"/>
    <seconds>2.52537e-06 2.23576e-05 2.3482e-05 2.36373e-05 1.99588e-05 2.5217e-05 2.05356e-05 2.06099e-05 2.06999e-05 2.06524e-05 2.05977e-05</seconds>
  </case>
  <case program="convolution" size="952x952">
    <counts operations="1.8127e+07" float_operations="8.15716e+06" vector_operations="1.8127e+07" instructions="1.13294e+06" vector_instructions="509370" vector_accesses="623570" loads="8.15716e+06" stores="906352" serial_operations="20.0011" work_items="906304" kernels="1" launches="1" split_bytes_up="3.62522e+06" split_bytes_down="3.62522e+06" touched_bytes="7.25043e+06"/>
    <seconds>3.19073e-05 3.5038e-05 3.57311e-05 3.45816e-05 3.36027e-05 4.05767e-05 4.81847e-05 5.52787e-05 6.27233e-05 7.06048e-05 7.6695e-05</seconds>
  </case>
  <case program="cosine_transform" size="7x7">
    <counts operations="164416" integer_operations="101678" float_operations="43365.2" vector_operations="164416" instructions="10276" vector_instructions="1454.95" vector_divisions="85.909" vector_accesses="114.64" lane_accesses="51.128" chained_steps="42.8724" loads="6243.81" stores="57.9941" scattered_accesses="51.128" branches="6866.15" divergent_branches="686.615" loops="6.86615" serial_operations="3355.43" work_items="147" kernels="3" launches="2" split_bytes_up="196" replicated_bytes_up="392" split_bytes_down="196" exchanged_bytes="196" internal_bytes="196" touched_bytes="3920"/>
    <seconds>4.75522e-06 7.49392e-05 6.37276e-05 6.73501e-05 5.36488e-05 5.31308e-05 6.3331e-05 6.07248e-05 7.04102e-05 7.12535e-05 4.28511e-05</seconds>
  </case>
  <case program="cosine_transform" size="43x43">
    <counts operations="3.80211e+07" integer_operations="2.35316e+07" float_operations="1.00361e+07" vector_operations="3.80211e+07" instructions="2.37632e+06" vector_instructions="333597" vector_divisions="19882.1" vector_accesses="25284.2" lane_accesses="1855.88" chained_steps="9922.05" loads="1.43504e+06" stores="3444.93" scattered_accesses="1855.88" branches="1.58905e+06" divergent_branches="158905" loops="1589.05" serial_operations="20563.1" work_items="5547" kernels="3" launches="2" split_bytes_up="7396" replicated_bytes_up="14792" split_bytes_down="7396" exchanged_bytes="7396" internal_bytes="7396" touched_bytes="147920"/>
    <seconds>9.42337e-06 5.82188e-05 5.87696e-05 6.31037e-05 6.35813e-05 5.88531e-05 5.66171e-05 7.06593e-05 5.66814e-05 5.96179e-05 4.37413e-05</seconds>
  </case>
  <case program="cosine_transform" size="256x256">
    <counts operations="8.0201e+09" integer_operations="4.96432e+09" float_operations="2.11725e+09" vector_operations="8.0201e+09" instructions="5.01256e+08" vector_instructions="7.02748e+07" vector_divisions="4.19441e+06" vector_accesses="5.29329e+06" lane_accesses="65358.8" chained_steps="2.09319e+06" loads="3.02416e+08" stores="400591" scattered_accesses="65358.8" branches="3.35232e+08" divergent_branches="3.35232e+07" loops="335232" serial_operations="122377" work_items="196608" kernels="3" launches="2" split_bytes_up="262144" split_bytes_down="262144" exchanged_bytes="262144" internal_bytes="262144" touched_bytes="1.04858e+06"/>
    <seconds>0.00214997 0.00228429 0.00193102 0.00177263 0.00152065 0.0012275 0.000989158 0.000716861 0.000501633 0.000277351 0.000175129</seconds>
  </case>
  <case program="cosine_transform" size="13x13">
    <counts operations="1.05173e+06" integer_operations="650697" float_operations="277518" vector_operations="1.05173e+06" instructions="65732.9" vector_instructions="9262.64" vector_divisions="549.781" vector_accesses="714.325" lane_accesses="172.64" chained_steps="274.365" loads="39803.1" stores="216.58" scattered_accesses="172.64" branches="43940.4" divergent_branches="4394.04" loops="43.9404" serial_operations="6223.23" work_items="507" kernels="3" launches="2" split_bytes_up="676" replicated_bytes_up="1352" split_bytes_down="676" exchanged_bytes="676" internal_bytes="676" touched_bytes="13520"/>
    <seconds>8.53159e-06 7.26481e-05 5.48894e-05 5.46121e-05 5.46422e-05 5.36536e-05 6.95326e-05 5.4605e-05 5.66949e-05 5.53952e-05 4.43744e-05</seconds>
  </case>
  <case program="cosine_transform" size="78x78">
    <counts operations="2.26891e+08" integer_operations="1.40434e+08" float_operations="5.98943e+07" vector_operations="2.26891e+08" instructions="1.41807e+07" vector_instructions="1.98931e+06" vector_divisions="118654" vector_accesses="150270" lane_accesses="6085.56" chained_steps="59213.7" loads="8.55918e+06" stores="15568.8" scattered_accesses="6085.56" branches="9.48327e+06" divergent_branches="948327" loops="9483.27" serial_operations="37293" work_items="18252" kernels="3" launches="2" split_bytes_up="24336" split_bytes_down="24336" exchanged_bytes="24336" internal_bytes="24336" touched_bytes="97344"/>
    <seconds>6.9135e-05 0.000108709 0.000103009 8.48704e-05 7.66823e-05 7.41717e-05 7.04614e-05 7.19459e-05 6.9753e-05 7.10067e-05 5.52598e-05</seconds>
  </case>
  <case program="cosine_transform" size="4x4">
    <counts operations="30748" integer_operations="19000.8" float_operations="8103.74" vector_operations="30748" instructions="1921.75" vector_instructions="274.305" vector_divisions="16.054" vector_accesses="22.3867" lane_accesses="17.264" chained_steps="8.01166" loads="1174.5" stores="18.5471" scattered_accesses="17.264" branches="1283.09" divergent_branches="128.309" loops="1.28309" serial_operations="1921.75" work_items="48" kernels="3" launches="2" split_bytes_up="64" replicated_bytes_up="128" split_bytes_down="64" exchanged_bytes="64" internal_bytes="64" touched_bytes="1280"/>
    <seconds>6.5935e-06 6.46534e-06 7.3436e-05 4.9356e-05 4.98223e-05 4.98416e-05 4.99657e-05 4.9567e-05 4.97608e-05 4.06421e-05 4.06094e-05</seconds>
  </case>
  <case program="cosine_transform" size="24x24">
    <counts operations="6.61313e+06" integer_operations="4.09244e+06" float_operations="1.7454e+06" vector_operations="6.61313e+06" instructions="413320" vector_instructions="58097.9" vector_divisions="3457.75" vector_accesses="4429.6" lane_accesses="581.664" chained_steps="1725.57" loads="249831" stores="858.02" scattered_accesses="581.664" branches="276356" divergent_branches="27635.6" loops="276.356" serial_operations="11481.1" work_items="1728" kernels="3" launches="2" split_bytes_up="2304" replicated_bytes_up="4608" split_bytes_down="2304" exchanged_bytes="2304" internal_bytes="2304" touched_bytes="46080"/>
    <seconds>7.22201e-06 5.73212e-05 5.85053e-05 5.64944e-05 6.75956e-05 7.01048e-05 5.59941e-05 5.59025e-05 5.6403e-05 5.71264e-05 4.344e-05</seconds>
  </case>
  <case program="cosine_transform" size="144x144">
    <counts operations="1.42749e+09" integer_operations="8.83576e+08" float_operations="3.7684e+08" vector_operations="1.42749e+09" instructions="8.9218e+07" vector_instructions="1.25107e+07" vector_divisions="746543" vector_accesses="943261" lane_accesses="20700.9" chained_steps="372558" loads="5.38346e+07" stores="80367.2" scattered_accesses="20700.9" branches="5.96664e+07" divergent_branches="5.96664e+06" loops="59666.4" serial_operations="68841" work_items="62208" kernels="3" launches="2" split_bytes_up="82944" split_bytes_down="82944" exchanged_bytes="82944" internal_bytes="82944" touched_bytes="331776"/>
    <seconds>0.000403965 0.000439306 0.000380997 0.000321591 0.000246012 0.000206906 0.00017622 0.00013255 0.000112945 9.35461e-05 9.38762e-05</seconds>
  </case>
  <case program="flow_map" size="18x18">
    <counts operations="156186" float_operations="113391" vector_operations="156186" instructions="9761.62" vector_instructions="20616.6" vector_accesses="424.826" lane_accesses="14587.8" loads="41857.8" stores="648.172" scattered_accesses="41545.5" serial_operations="482.056" work_items="324" kernels="1" launches="1" replicated_bytes_up="2601" split_bytes_down="2592" touched_bytes="5256"/>
    <seconds>3.89783e-06 2.41572e-05 2.84348e-05 3.05485e-05 2.73834e-05 2.39253e-05 2.37416e-05 2.48863e-05 2.41935e-05 2.3446e-05 2.35691e-05</seconds>
  </case>
  <case program="flow_map" size="168x168">
    <counts operations="1.36041e+07" float_operations="9.8766e+06" vector_operations="1.36041e+07" instructions="850258" vector_instructions="1.79575e+06" vector_accesses="37003.2" lane_accesses="1.27063e+06" loads="3.64591e+06" stores="56457.2" scattered_accesses="3.6187e+06" serial_operations="482.006" work_items="28224" kernels="1" launches="1" replicated_bytes_up="225876" split_bytes_down="225792" touched_bytes="452256"/>
    <seconds>9.96435e-05 0.000102922 9.09083e-05 8.03445e-05 7.10099e-05 5.67975e-05 4.60406e-05 3.40894e-05 2.26234e-05 2.16732e-05 2.13589e-05</seconds>
  </case>
  <case program="flow_map" size="4x4">
    <counts operations="7716" float_operations="5601.82" vector_operations="7716" instructions="482.25" vector_instructions="1018.51" vector_accesses="20.9875" lane_accesses="720.674" loads="2067.89" stores="32.0214" scattered_accesses="2052.46" serial_operations="482.25" work_items="16" kernels="1" launches="1" replicated_bytes_up="130" split_bytes_down="128" touched_bytes="272"/>
    <seconds>4.00384e-06 6.09488e-06 2.95253e-05 2.34504e-05 2.38321e-05 2.4065e-05 2.39371e-05 2.42111e-05 2.39987e-05 2.38253e-05 2.4107e-05</seconds>
  </case>
  <case program="flow_map" size="38x38">
    <counts operations="696046" float_operations="505329" vector_operations="696046" instructions="43502.9" vector_instructions="91878.1" vector_accesses="1893.25" lane_accesses="65010.7" loads="186540" stores="2888.59" scattered_accesses="185148" serial_operations="482.026" work_items="1444" kernels="1" launches="1" replicated_bytes_up="11571" split_bytes_down="11552" touched_bytes="23256"/>
    <seconds>7.9672e-06 2.44827e-05 3.02228e-05 2.48158e-05 2.4985e-05 2.4675e-05 2.48197e-05 2.92811e-05 2.42424e-05 2.5028e-05 2.62187e-05</seconds>
  </case>
  <case program="flow_map" size="360x360">
    <counts operations="6.24676e+07" float_operations="4.53514e+07" vector_operations="6.24676e+07" instructions="3.90422e+06" vector_instructions="8.24572e+06" vector_accesses="169912" lane_accesses="5.83447e+06" loads="1.67413e+07" stores="259240" scattered_accesses="1.66164e+07" serial_operations="482.003" work_items="129600" kernels="1" launches="1" replicated_bytes_up="1.03698e+06" split_bytes_down="1.0368e+06" touched_bytes="2.07504e+06"/>
    <seconds>0.000434496 0.000425231 0.000425731 0.000358279 0.000299806 0.000269018 0.000206087 0.000153965 0.0001029 5.09965e-05 2.61507e-05</seconds>
  </case>
  <case program="flow_map" size="8x8">
    <counts operations="30856" float_operations="22401.5" vector_operations="30856" instructions="1928.5" vector_instructions="4072.99" vector_accesses="83.9283" lane_accesses="2881.95" loads="8269.41" stores="128.052" scattered_accesses="8207.7" serial_operations="482.125" work_items="64" kernels="1" launches="1" replicated_bytes_up="516" split_bytes_down="512" touched_bytes="1056"/>
    <seconds>3.17643e-06 3.06802e-05 2.6277e-05 2.67596e-05 2.80362e-05 2.81506e-05 2.50472e-05 2.36655e-05 2.69596e-05 2.49702e-05 2.40514e-05</seconds>
  </case>
  <case program="flow_map" size="81x81">
    <counts operations="3.16248e+06" float_operations="2.29596e+06" vector_operations="3.16248e+06" instructions="197655" vector_instructions="417448" vector_accesses="8601.95" lane_accesses="295376" loads="847545" stores="13124.3" scattered_accesses="841220" serial_operations="482.012" work_items="6561" kernels="1" launches="1" replicated_bytes_up="52528.5" split_bytes_down="52488" touched_bytes="105300"/>
    <seconds>3.22202e-05 3.17456e-05 2.8386e-05 2.85244e-05 2.82288e-05 2.2603e-05 2.8282e-05 2.90657e-05 2.68809e-05 2.6356e-05 2.12684e-05</seconds>
  </case>
  <case program="flow_map" size="768x768">
    <counts operations="2.84296e+08" float_operations="2.06399e+08" vector_operations="2.84296e+08" instructions="1.77685e+07" vector_instructions="3.75271e+07" vector_accesses="773285" lane_accesses="2.65532e+07" loads="7.61913e+07" stores="1.17983e+06" scattered_accesses="7.56227e+07" serial_operations="482.001" work_items="589824" kernels="1" launches="1" replicated_bytes_up="4.71898e+06" split_bytes_down="4.71859e+06" touched_bytes="9.44026e+06"/>
    <seconds>0.00204431 0.00203025 0.00176347 0.00155702 0.00137681 0.00111619 0.000867459 0.000668273 0.000442782 0.000225368 9.81121e-05</seconds>
  </case>
  <case program="geometric_mean" size="47072">
    <counts operations="1.75049e+06" integer_operations="406114" float_operations="1.22009e+06" slow_operations="2940.82" vector_operations="1.75049e+06" instructions="109406" vector_instructions="130937" vector_divisions="183.801" vector_accesses="367.603" lane_accesses="47088.2" chained_steps="2940.82" loads="47088.2" stores="2940.82" scattered_accesses="47088.2" branches="47088.2" divergent_branches="47088.2" loops="2940.82" serial_operations="595" work_items="2942" kernels="1" launches="1" split_bytes_up="188288" split_bytes_down="11768" touched_bytes="200056"/>
    <seconds>4.02841e-06 1.97756e-05 1.82789e-05 2.43328e-05 2.45496e-05 1.87857e-05 1.94572e-05 1.94945e-05 2.02869e-05 2.04794e-05 2.05986e-05</seconds>
  </case>
  <case program="geometric_mean" size="2215672">
    <counts operations="8.23956e+07" integer_operations="1.91158e+07" float_operations="5.74297e+07" slow_operations="138425" vector_operations="8.23956e+07" instructions="5.14972e+06" vector_instructions="6.16319e+06" vector_divisions="8651.54" vector_accesses="17303.1" lane_accesses="2.21644e+06" chained_steps="138425" loads="2.21644e+06" stores="138425" scattered_accesses="2.21644e+06" branches="2.21644e+06" divergent_branches="2.21644e+06" loops="138425" serial_operations="595" work_items="138480" kernels="1" launches="1" split_bytes_up="8.86269e+06" split_bytes_down="553920" touched_bytes="9.41661e+06"/>
    <seconds>0.000181939 0.000179323 0.000167168 0.000146729 0.000125857 0.000107124 9.96698e-05 0.000115898 0.000131894 0.000147553 0.000163735</seconds>
  </case>
  <case program="geometric_mean" size="3608">
    <counts operations="134470" integer_operations="31197" float_operations="93725.6" slow_operations="225.91" vector_operations="134470" instructions="8404.38" vector_instructions="10058.4" vector_divisions="14.1193" vector_accesses="28.2387" lane_accesses="3617.24" chained_steps="225.91" loads="3617.24" stores="225.91" scattered_accesses="3617.24" branches="3617.24" divergent_branches="3617.24" loops="225.91" serial_operations="595" work_items="226" kernels="1" launches="1" split_bytes_up="14432" split_bytes_down="904" touched_bytes="15336"/>
    <seconds>4.82816e-06 2.56613e-05 2.53537e-05 2.55251e-05 2.58218e-05 2.61046e-05 2.52545e-05 2.55818e-05 2.55802e-05 2.56964e-05 2.56285e-05</seconds>
  </case>
  <case program="geometric_mean" size="169960">
    <counts operations="6.32068e+06" integer_operations="1.4664e+06" float_operations="4.40552e+06" slow_operations="10618.8" vector_operations="6.32068e+06" instructions="395043" vector_instructions="472787" vector_divisions="663.672" vector_accesses="1327.34" lane_accesses="170026" chained_steps="10618.8" loads="170026" stores="10618.8" scattered_accesses="170026" branches="170026" divergent_branches="170026" loops="10618.8" serial_operations="595" work_items="10623" kernels="1" launches="1" split_bytes_up="679840" split_bytes_down="42492" touched_bytes="722332"/>
    <seconds>1.34954e-05 2.80832e-05 2.69809e-05 2.93725e-05 2.87267e-05 3.2153e-05 2.65121e-05 3.04187e-05 3.28168e-05 3.40623e-05 3.4652e-05</seconds>
  </case>
  <case program="geometric_mean" size="8000000">
    <counts operations="2.975e+08" integer_operations="6.902e+07" float_operations="2.07358e+08" slow_operations="499800" vector_operations="2.975e+08" instructions="1.85938e+07" vector_instructions="2.2253e+07" vector_divisions="31237.5" vector_accesses="62475" lane_accesses="8.00275e+06" chained_steps="499800" loads="8.00275e+06" stores="499800" scattered_accesses="8.00275e+06" branches="8.00275e+06" divergent_branches="8.00275e+06" loops="499800" serial_operations="595" work_items="500000" kernels="1" launches="1" split_bytes_up="3.2e+07" split_bytes_down="2e+06" touched_bytes="3.4e+07"/>
    <seconds>0.000620538 0.000644907 0.000602716 0.000505638 0.000456942 0.000383652 0.000350739 0.000408698 0.000466543 0.000524345 0.000581496</seconds>
  </case>
  <case program="geometric_mean" size="13040">
    <counts operations="484925" integer_operations="112503" float_operations="337993" slow_operations="814.674" vector_operations="484925" instructions="30307.8" vector_instructions="36272.4" vector_divisions="50.9171" vector_accesses="101.834" lane_accesses="13044.5" chained_steps="814.674" loads="13044.5" stores="814.674" scattered_accesses="13044.5" branches="13044.5" divergent_branches="13044.5" loops="814.674" serial_operations="595" work_items="815" kernels="1" launches="1" split_bytes_up="52160" split_bytes_down="3260" touched_bytes="55420"/>
    <seconds>2.30589e-06 2.47584e-05 1.9499e-05 2.0327e-05 2.08579e-05 1.80142e-05 1.79863e-05 1.81275e-05 1.79539e-05 2.11234e-05 2.46424e-05</seconds>
  </case>
  <case program="geometric_mean" size="613648">
    <counts operations="2.282e+07" integer_operations="5.29425e+06" float_operations="1.59056e+07" slow_operations="38337.7" vector_operations="2.282e+07" instructions="1.42625e+06" vector_instructions="1.70694e+06" vector_divisions="2396.1" vector_accesses="4792.21" lane_accesses="613859" chained_steps="38337.7" loads="613859" stores="38337.7" scattered_accesses="613859" branches="613859" divergent_branches="613859" loops="38337.7" serial_operations="595" work_items="38353" kernels="1" launches="1" split_bytes_up="2.45459e+06" split_bytes_down="153412" touched_bytes="2.608e+06"/>
    <seconds>5.29471e-05 5.21038e-05 4.43978e-05 4.19539e-05 3.71419e-05 3.2129e-05 3.19486e-05 3.42498e-05 3.85449e-05 4.31949e-05 4.74703e-05</seconds>
  </case>
  <case program="geometric_mean" size="1000">
    <counts operations="37485" integer_operations="8696.52" float_operations="26127" slow_operations="62.9748" vector_operations="37485" instructions="2342.81" vector_instructions="2803.88" vector_divisions="3.93592" vector_accesses="7.87185" lane_accesses="1008.35" chained_steps="62.9748" loads="1008.35" stores="62.9748" scattered_accesses="1008.35" branches="1008.35" divergent_branches="1008.35" loops="62.9748" serial_operations="595" work_items="63" kernels="1" launches="1" split_bytes_up="4000" split_bytes_down="252" touched_bytes="4252"/>
    <seconds>2.19044e-06 2.59045e-05 2.52096e-05 2.54312e-05 2.52272e-05 2.5324e-05 2.55953e-05 2.54193e-05 2.52618e-05 2.54026e-05 2.54038e-05</seconds>
  </case>
  <case program="heat_diffusion" size="16x16">
    <counts operations="24704" float_operations="10276.9" vector_operations="24704" instructions="1544" vector_instructions="642.304" vector_accesses="899.226" loads="10276.9" stores="2057.84" serial_operations="96.5" work_items="2048" kernels="8" launches="1" replicated_bytes_up="1024" split_bytes_down="1024" internal_bytes="7168" touched_bytes="2048"/>
    <seconds>3.64543e-06 5.69922e-05 5.61605e-05 5.60323e-05 5.62137e-05 5.58055e-05 5.56582e-05 5.60088e-05 5.57541e-05 5.59542e-05 5.5627e-05</seconds>
  </case>
  <case program="heat_diffusion" size="128x128">
    <counts operations="1.57389e+06" float_operations="654737" vector_operations="1.57389e+06" instructions="98368" vector_instructions="40921.1" vector_accesses="57289.5" loads="654737" stores="131105" serial_operations="96.0625" work_items="131072" kernels="8" launches="1" split_bytes_up="65536" split_bytes_down="65536" internal_bytes="458752" touched_bytes="131072"/>
    <seconds>5.54407e-06 7.32605e-05 6.48609e-05 5.26874e-05 5.01543e-05 5.07798e-05 5.02221e-05 5.06727e-05 5.09426e-05 5.1916e-05 5.26449e-05</seconds>
  </case>
  <case program="heat_diffusion" size="1024x1024">
    <counts operations="1.00671e+08" float_operations="4.18793e+07" vector_operations="1.00671e+08" instructions="6.29197e+06" vector_instructions="2.61746e+06" vector_accesses="3.66444e+06" loads="4.18793e+07" stores="8.38594e+06" serial_operations="96.0078" work_items="8.38861e+06" kernels="8" launches="1" split_bytes_up="4.1943e+06" split_bytes_down="4.1943e+06" internal_bytes="2.93601e+07" touched_bytes="8.38861e+06"/>
    <seconds>0.000118037 0.000126317 0.000117028 0.000105508 9.28126e-05 8.41267e-05 8.50502e-05 8.72194e-05 7.99387e-05 8.13971e-05 8.7051e-05</seconds>
  </case>
  <case program="heat_diffusion" size="32x32">
    <counts operations="98560" float_operations="41001" vector_operations="98560" instructions="6160" vector_instructions="2562.56" vector_accesses="3587.58" loads="41001" stores="8210.05" serial_operations="96.25" work_items="8192" kernels="8" launches="1" replicated_bytes_up="4096" split_bytes_down="4096" internal_bytes="28672" touched_bytes="8192"/>
    <seconds>4.01216e-06 6.66466e-05 5.62269e-05 5.83567e-05 6.24556e-05 5.6243e-05 5.64409e-05 5.57684e-05 5.57595e-05 5.64907e-05 5.7629e-05</seconds>
  </case>
  <case program="heat_diffusion" size="256x256">
    <counts operations="6.2935e+06" float_operations="2.6181e+06" vector_operations="6.2935e+06" instructions="393344" vector_instructions="163631" vector_accesses="229084" loads="2.6181e+06" stores="524249" serial_operations="96.0312" work_items="524288" kernels="8" launches="1" split_bytes_up="262144" split_bytes_down="262144" internal_bytes="1.83501e+06" touched_bytes="524288"/>
    <seconds>1.14834e-05 7.5662e-05 5.60963e-05 5.43098e-05 6.90034e-05 7.57091e-05 6.87816e-05 5.33733e-05 5.30289e-05 5.31641e-05 5.21e-05</seconds>
  </case>
  <case program="heat_diffusion" size="2048x2048">
    <counts operations="4.0267e+08" float_operations="1.67511e+08" vector_operations="4.0267e+08" instructions="2.51668e+07" vector_instructions="1.04694e+07" vector_accesses="1.46572e+07" loads="1.67511e+08" stores="3.35424e+07" serial_operations="96.0039" work_items="3.35544e+07" kernels="8" launches="1" split_bytes_up="1.67772e+07" split_bytes_down="1.67772e+07" internal_bytes="1.17441e+08" touched_bytes="3.35544e+07"/>
    <seconds>0.000505722 0.00043715 0.000467028 0.000400468 0.000345137 0.00027982 0.00023518 0.000238137 0.00027009 0.000303666 0.000336109</seconds>
  </case>
  <case program="heat_diffusion" size="64x64">
    <counts operations="393728" float_operations="163791" vector_operations="393728" instructions="24608" vector_instructions="10236.9" vector_accesses="14331.7" loads="163791" stores="32797.5" serial_operations="96.125" work_items="32768" kernels="8" launches="1" split_bytes_up="16384" split_bytes_down="16384" internal_bytes="114688" touched_bytes="32768"/>
    <seconds>3.80012e-06 5.99074e-05 7.26244e-05 7.70407e-05 5.83028e-05 5.87412e-05 5.70469e-05 5.69002e-05 5.74589e-05 5.72098e-05 5.89523e-05</seconds>
  </case>
  <case program="heat_diffusion" size="512x512">
    <counts operations="2.51699e+07" float_operations="1.04707e+07" vector_operations="2.51699e+07" instructions="1.57312e+06" vector_instructions="654418" vector_accesses="916185" loads="1.04707e+07" stores="2.09665e+06" serial_operations="96.0156" work_items="2.09715e+06" kernels="8" launches="1" split_bytes_up="1.04858e+06" split_bytes_down="1.04858e+06" internal_bytes="7.34003e+06" touched_bytes="2.09715e+06"/>
    <seconds>3.47404e-05 7.35897e-05 7.71946e-05 6.68204e-05 7.74587e-05 6.18063e-05 7.39677e-05 7.75578e-05 7.62716e-05 6.5181e-05 6.14768e-05</seconds>
  </case>
  <case program="k_means" size="1352">
    <counts operations="609752" integer_operations="41890" float_operations="559752" vector_operations="609752" instructions="38109.5" vector_instructions="39938.8" vector_accesses="847.555" loads="5408.5" stores="1353.65" serial_operations="451" work_items="1352" kernels="1" launches="1" split_bytes_up="21632" split_bytes_down="1352" touched_bytes="22984"/>
    <seconds>2.58987e-06 2.73394e-05 2.34263e-05 2.23937e-05 2.2392e-05 2.24163e-05 2.24248e-05 2.2599e-05 2.29079e-05 2.28166e-05 2.28902e-05</seconds>
  </case>
  <case program="k_means" size="51968">
    <counts operations="2.34376e+07" integer_operations="1.61016e+06" float_operations="2.15157e+07" vector_operations="2.34376e+07" instructions="1.46485e+06" vector_instructions="1.53516e+06" vector_accesses="32578.2" loads="207891" stores="52031.4" serial_operations="451" work_items="51968" kernels="1" launches="1" split_bytes_up="831488" split_bytes_down="51968" touched_bytes="883456"/>
    <seconds>3.26524e-05 3.37049e-05 2.98972e-05 2.71549e-05 2.6566e-05 2.77554e-05 2.77473e-05 2.80104e-05 2.71601e-05 2.13717e-05 2.21666e-05</seconds>
  </case>
  <case program="k_means" size="2000000">
    <counts operations="9.02e+08" integer_operations="6.19674e+07" float_operations="8.28036e+08" vector_operations="9.02e+08" instructions="5.6375e+07" vector_instructions="5.9081e+07" vector_accesses="1.25378e+06" loads="8.00074e+06" stores="2.00244e+06" serial_operations="451" work_items="2e+06" kernels="1" launches="1" split_bytes_up="3.2e+07" split_bytes_down="2e+06" touched_bytes="3.4e+07"/>
    <seconds>0.00112993 0.00120282 0.00108103 0.000935673 0.000898853 0.000701954 0.000544827 0.000426275 0.000465713 0.000524143 0.000581689</seconds>
  </case>
  <case program="k_means" size="4560">
    <counts operations="2.05656e+06" integer_operations="141286" float_operations="1.88792e+06" vector_operations="2.05656e+06" instructions="128535" vector_instructions="134705" vector_accesses="2858.62" loads="18241.7" stores="4565.56" serial_operations="451" work_items="4560" kernels="1" launches="1" split_bytes_up="72960" split_bytes_down="4560" touched_bytes="77520"/>
    <seconds>3.08966e-06 2.57867e-05 2.26223e-05 1.91316e-05 1.7612e-05 1.76049e-05 1.75545e-05 1.77945e-05 1.75665e-05 1.7575e-05 1.76864e-05</seconds>
  </case>
  <case program="k_means" size="175464">
    <counts operations="7.91343e+07" integer_operations="5.43652e+06" float_operations="7.26453e+07" vector_operations="7.91343e+07" instructions="4.94589e+06" vector_instructions="5.18329e+06" vector_accesses="109997" loads="701921" stores="175678" serial_operations="451" work_items="175464" kernels="1" launches="1" split_bytes_up="2.80742e+06" split_bytes_down="175464" touched_bytes="2.98289e+06"/>
    <seconds>0.000110972 0.000109151 9.56692e-05 8.72703e-05 7.52073e-05 6.30927e-05 5.09564e-05 3.87974e-05 4.39722e-05 4.88397e-05 5.38874e-05</seconds>
  </case>
  <case program="k_means" size="400">
    <counts operations="180400" integer_operations="12393.5" float_operations="165607" vector_operations="180400" instructions="11275" vector_instructions="11816.2" vector_accesses="250.756" loads="1600.15" stores="400.488" serial_operations="451" work_items="400" kernels="1" launches="1" split_bytes_up="6400" split_bytes_down="400" touched_bytes="6800"/>
    <seconds>4.09129e-06 2.30466e-05 2.25193e-05 2.21432e-05 2.21424e-05 2.22314e-05 2.22175e-05 2.22367e-05 2.21156e-05 2.2132e-05 2.22926e-05</seconds>
  </case>
  <case program="k_means" size="15392">
    <counts operations="6.94179e+06" integer_operations="476901" float_operations="6.37256e+06" vector_operations="6.94179e+06" instructions="433862" vector_instructions="454687" vector_accesses="9649.09" loads="61573.7" stores="15410.8" serial_operations="451" work_items="15392" kernels="1" launches="1" split_bytes_up="246272" split_bytes_down="15392" touched_bytes="261664"/>
    <seconds>1.00386e-05 2.27455e-05 1.76858e-05 2.26045e-05 1.89393e-05 1.94343e-05 2.00595e-05 2.14196e-05 2.06093e-05 2.22682e-05 2.08147e-05</seconds>
  </case>
  <case program="k_means" size="592384">
    <counts operations="2.67165e+08" integer_operations="1.83542e+07" float_operations="2.45258e+08" vector_operations="2.67165e+08" instructions="1.66978e+07" vector_instructions="1.74993e+07" vector_accesses="371360" loads="2.36976e+06" stores="593107" serial_operations="451" work_items="592384" kernels="1" launches="1" split_bytes_up="9.47814e+06" split_bytes_down="592384" touched_bytes="1.00705e+07"/>
    <seconds>0.000360655 0.000367569 0.00030396 0.00030034 0.00024654 0.000207117 0.00016792 0.000133001 0.000140457 0.000157409 0.000174471</seconds>
  </case>
  <case program="linear_regression" size="10696">
    <counts operations="278099" integer_operations="176.595" double_operations="109988" vector_operations="278099" instructions="17381.2" vector_instructions="24903.6" vector_accesses="19188.7" lane_accesses="1404.42" chained_steps="2822.74" loads="67161.2" stores="43530.4" scattered_accesses="703.598" branches="45747.8" divergent_branches="703.598" loops="703.598" serial_operations="803.062" work_items="10872" kernels="2" launches="2" waits="1" split_bytes_up="85568" split_bytes_down="5632" touched_bytes="775744"/>
    <seconds>1.10599e-05 8.67928e-05 6.90624e-05 7.526e-05 7.72524e-05 8.12473e-05 9.5247e-05 6.94402e-05 6.88126e-05 7.33645e-05 4.99368e-05</seconds>
  </case>
  <case program="linear_regression" size="374024">
    <counts operations="9.48892e+06" integer_operations="5875.79" double_operations="3.76854e+06" vector_operations="9.48892e+06" instructions="593057" vector_instructions="860445" vector_accesses="661147" lane_accesses="46728.7" chained_steps="93920.1" loads="2.27095e+06" stores="1.521e+06" scattered_accesses="23410.6" branches="1.52215e+06" divergent_branches="23410.6" loops="23410.6" serial_operations="803.062" work_items="379880" kernels="2" launches="2" waits="1" split_bytes_up="2.99219e+06" split_bytes_down="187392" touched_bytes="2.71171e+07"/>
    <seconds>9.69214e-05 9.68076e-05 9.46216e-05 9.7106e-05 0.000102976 9.92854e-05 9.91973e-05 9.10422e-05 9.88251e-05 8.84266e-05 8.59047e-05</seconds>
  </case>
  <case program="linear_regression" size="1000">
    <counts operations="25257" integer_operations="15.5664" double_operations="10038.6" vector_operations="25257" instructions="1578.56" vector_instructions="2295.53" vector_accesses="1762.94" lane_accesses="123.796" chained_steps="248.817" loads="6034.55" stores="4066.02" scattered_accesses="62.0204" branches="4032.55" divergent_branches="62.0204" loops="62.0204" serial_operations="779.062" work_items="1016" kernels="2" launches="2" waits="1" split_bytes_up="8000" split_bytes_down="512" exchanged_bytes="32000" touched_bytes="72512"/>
    <seconds>4.66109e-06 4.66279e-05 3.59353e-05 3.58842e-05 4.19786e-05 4.11837e-05 7.0415e-05 7.2634e-05 7.38669e-05 7.25374e-05 5.19618e-05</seconds>
  </case>
  <case program="linear_regression" size="34976">
    <counts operations="897123" integer_operations="561.892" double_operations="355627" vector_operations="897123" instructions="56070.2" vector_instructions="80894.3" vector_accesses="62234.8" lane_accesses="4468.59" chained_steps="8981.43" loads="215583" stores="142283" scattered_accesses="2238.72" branches="145561" divergent_branches="2238.72" loops="2238.72" serial_operations="803.062" work_items="35536" kernels="2" launches="2" waits="1" split_bytes_up="279808" split_bytes_down="17920" touched_bytes="2.53619e+06"/>
    <seconds>1.47543e-05 9.17939e-05 6.65728e-05 6.71774e-05 6.81765e-05 6.67273e-05 6.7679e-05 6.74732e-05 6.98866e-05 6.84815e-05 4.93592e-05</seconds>
  </case>
  <case program="linear_regression" size="1223152">
    <counts operations="3.1007e+07" integer_operations="19184.6" double_operations="1.23161e+07" vector_operations="3.1007e+07" instructions="1.93794e+06" vector_instructions="2.81281e+06" vector_accesses="2.1611e+06" lane_accesses="152571" chained_steps="306652" loads="7.41862e+06" stores="4.97394e+06" scattered_accesses="76436.3" branches="4.96987e+06" divergent_branches="76436.3" loops="76436.3" serial_operations="803.062" work_items="1.24227e+06" kernels="2" launches="2" waits="1" split_bytes_up="9.78522e+06" split_bytes_down="611840" touched_bytes="8.86788e+07"/>
    <seconds>0.000413341 0.000648046 0.00039534 0.000272606 0.00021125 0.000166491 0.000147304 0.000143202 0.000157785 0.000180232 0.000209522</seconds>
  </case>
  <case program="linear_regression" size="3272">
    <counts operations="93100" integer_operations="64.2163" double_operations="36287.2" vector_operations="93100" instructions="5818.75" vector_instructions="7972.23" vector_accesses="6205.54" lane_accesses="510.696" chained_steps="1026.45" loads="23186.1" stores="13356.9" scattered_accesses="255.854" branches="16635.6" divergent_branches="255.854" loops="255.854" serial_operations="803.062" work_items="3336" kernels="2" launches="2" waits="1" split_bytes_up="26176" split_bytes_down="2048" touched_bytes="237632"/>
    <seconds>7.47025e-06 4.70899e-05 9.2897e-05 7.58451e-05 7.24306e-05 7.28793e-05 7.16902e-05 7.1094e-05 7.22551e-05 7.17805e-05 5.25244e-05</seconds>
  </case>
  <case program="linear_regression" size="114376">
    <counts operations="2.90268e+06" integer_operations="1798.06" double_operations="1.15274e+06" vector_operations="2.90268e+06" instructions="181418" vector_instructions="263166" vector_accesses="202219" lane_accesses="14299.5" chained_steps="28740.6" loads="694776" stores="465125" scattered_accesses="7163.91" branches="465796" divergent_branches="7163.91" loops="7163.91" serial_operations="803.062" work_items="116168" kernels="2" launches="2" waits="1" split_bytes_up="915008" split_bytes_down="57344" touched_bytes="8.29242e+06"/>
    <seconds>3.88327e-05 8.97206e-05 8.91522e-05 8.6122e-05 9.18084e-05 8.41453e-05 8.36208e-05 7.53143e-05 7.61267e-05 8.69459e-05 6.06831e-05</seconds>
  </case>
  <case program="lyapunov_exponent" size="127x127">
    <counts operations="1.40348e+06" integer_operations="112959" float_operations="887535" slow_operations="16137" vector_operations="1.40348e+06" instructions="87717.3" vector_instructions="73586.3" vector_divisions="1007.9" vector_accesses="18140.1" loads="161192" stores="48365" serial_operations="87.0157" work_items="32258" kernels="2" launches="1" split_bytes_up="129032" split_bytes_down="64516" internal_bytes="129032" touched_bytes="193548"/>
    <seconds>2.68343e-06 3.34791e-05 2.88706e-05 2.9147e-05 2.77794e-05 3.08039e-05 3.17789e-05 2.66611e-05 2.61489e-05 2.59579e-05 2.56799e-05</seconds>
  </case>
  <case program="lyapunov_exponent" size="1000x1000">
    <counts operations="8.7002e+07" integer_operations="7.00289e+06" float_operations="5.50227e+07" slow_operations="1.00041e+06" vector_operations="8.7002e+07" instructions="5.43762e+06" vector_instructions="4.56117e+06" vector_divisions="62484.8" vector_accesses="1.12395e+06" loads="9.9905e+06" stores="2.99581e+06" serial_operations="87.002" work_items="2e+06" kernels="2" launches="1" split_bytes_up="8e+06" split_bytes_down="4e+06" internal_bytes="8e+06" touched_bytes="1.2e+07"/>
    <seconds>0.000112578 0.00011538 0.000100483 9.37872e-05 8.12257e-05 7.82417e-05 9.2937e-05 0.000108511 0.000122454 0.000137275 0.000151485</seconds>
  </case>
  <case program="lyapunov_exponent" size="32x32">
    <counts operations="89152" integer_operations="7173.6" float_operations="56364" slow_operations="1024.8" vector_operations="89152" instructions="5572" vector_instructions="4676" vector_divisions="64.008" vector_accesses="1154.25" loads="10245.6" stores="3080.45" serial_operations="87.0625" work_items="2048" kernels="2" launches="1" split_bytes_up="8192" split_bytes_down="4096" internal_bytes="8192" touched_bytes="12288"/>
    <seconds>2.54596e-06 2.78652e-05 2.86816e-05 2.8588e-05 2.85159e-05 3.13526e-05 2.95646e-05 2.89805e-05 2.92469e-05 2.92145e-05 2.90048e-05</seconds>
  </case>
  <case program="lyapunov_exponent" size="256x256">
    <counts operations="5.70214e+06" integer_operations="458957" float_operations="3.60609e+06" slow_operations="65565.3" vector_operations="5.70214e+06" instructions="356384" vector_instructions="298954" vector_divisions="4095.15" vector_accesses="73679.5" loads="654832" stores="196412" serial_operations="87.0078" work_items="131072" kernels="2" launches="1" split_bytes_up="524288" split_bytes_down="262144" internal_bytes="524288" touched_bytes="786432"/>
    <seconds>8.50032e-06 2.63688e-05 3.10326e-05 3.10416e-05 3.27369e-05 3.31992e-05 2.95952e-05 3.32479e-05 3.58845e-05 2.7613e-05 2.82764e-05</seconds>
  </case>
  <case program="lyapunov_exponent" size="2000x2000">
    <counts operations="3.48004e+08" integer_operations="2.80114e+07" float_operations="2.20089e+08" slow_operations="4.00162e+06" vector_operations="3.48004e+08" instructions="2.17502e+07" vector_instructions="1.82443e+07" vector_divisions="249938" vector_accesses="4.49557e+06" loads="3.9961e+07" stores="1.19824e+07" serial_operations="87.001" work_items="8e+06" kernels="2" launches="1" split_bytes_up="3.2e+07" split_bytes_down="1.6e+07" internal_bytes="3.2e+07" touched_bytes="4.8e+07"/>
    <seconds>0.000423431 0.000447755 0.000377029 0.000373529 0.000325417 0.000302833 0.000360321 0.000420534 0.000479413 0.000538067 0.000595666</seconds>
  </case>
  <case program="lyapunov_exponent" size="64x64">
    <counts operations="356480" integer_operations="28688.9" float_operations="225413" slow_operations="4098.42" vector_operations="356480" instructions="22280" vector_instructions="18692.9" vector_divisions="255.983" vector_accesses="4610.12" loads="40950.8" stores="12295.5" serial_operations="87.0312" work_items="8192" kernels="2" launches="1" split_bytes_up="32768" split_bytes_down="16384" internal_bytes="32768" touched_bytes="49152"/>
    <seconds>2.53193e-06 2.80057e-05 2.71105e-05 2.741e-05 2.7442e-05 2.79197e-05 2.80983e-05 2.7987e-05 2.64716e-05 2.62218e-05 2.61391e-05</seconds>
  </case>
  <case program="lyapunov_exponent" size="504x504">
    <counts operations="2.21004e+07" integer_operations="1.77887e+06" float_operations="1.39768e+07" slow_operations="254124" vector_operations="2.21004e+07" instructions="1.38128e+06" vector_instructions="1.15865e+06" vector_divisions="15872.3" vector_accesses="285527" loads="2.53787e+06" stores="761087" serial_operations="87.004" work_items="508032" kernels="2" launches="1" split_bytes_up="2.03213e+06" split_bytes_down="1.01606e+06" internal_bytes="2.03213e+06" touched_bytes="3.04819e+06"/>
    <seconds>3.04478e-05 3.40424e-05 3.84769e-05 3.97757e-05 3.96347e-05 3.04361e-05 3.76329e-05 3.82203e-05 3.6113e-05 3.76806e-05 4.12014e-05</seconds>
  </case>
  <case program="lyapunov_exponent" size="16x16">
    <counts operations="22304" integer_operations="1794.08" float_operations="14096.4" slow_operations="256.298" vector_operations="22304" instructions="1394" vector_instructions="1170.38" vector_divisions="16.0081" vector_accesses="289.422" loads="2565.38" stores="773.402" serial_operations="87.125" work_items="512" kernels="2" launches="1" split_bytes_up="2048" split_bytes_down="1024" internal_bytes="2048" touched_bytes="3072"/>
    <seconds>5.6026e-06 2.80343e-05 2.78819e-05 2.81048e-05 2.82407e-05 2.85246e-05 2.88324e-05 2.86451e-05 2.86586e-05 2.85109e-05 2.86722e-05</seconds>
  </case>
  <case program="mandelbrot" size="8x8">
    <counts operations="89864" integer_operations="25611.2" float_operations="57602.8" vector_operations="89864" instructions="5616.5" vector_instructions="11233" vector_accesses="1608.57" chained_steps="1204.18" loads="127.607" stores="63.9832" branches="6398.32" divergent_branches="6398.32" loops="63.9832" unknown_loops="63.9832" unknown_operations="89594.4" serial_operations="1404.12" work_items="64" kernels="1" launches="1" split_bytes_up="512" split_bytes_down="128" touched_bytes="640"/>
    <seconds>2.94065e-06 3.0131e-05 2.94149e-05 2.30371e-05 2.28803e-05 2.31399e-05 2.2838e-05 2.28053e-05 2.29624e-05 2.26751e-05 2.28339e-05</seconds>
  </case>
  <case program="mandelbrot" size="57x57">
    <counts operations="4.56165e+06" integer_operations="1.30007e+06" float_operations="2.92402e+06" vector_operations="4.56165e+06" instructions="285103" vector_instructions="570207" vector_accesses="81653.6" chained_steps="61126.1" loads="6477.55" stores="3247.9" branches="324790" divergent_branches="324790" loops="3247.9" unknown_loops="3247.9" unknown_operations="4.54797e+06" serial_operations="1404.02" work_items="3249" kernels="1" launches="1" split_bytes_up="25992" split_bytes_down="6498" touched_bytes="32490"/>
    <seconds>3.12886e-05 3.06013e-05 2.79421e-05 2.82603e-05 2.78034e-05 2.42533e-05 2.422e-05 2.45977e-05 2.44637e-05 2.46517e-05 2.50042e-05</seconds>
  </case>
  <case program="mandelbrot" size="400x400">
    <counts operations="2.2464e+08" integer_operations="6.40225e+07" float_operations="1.43994e+08" vector_operations="2.2464e+08" instructions="1.404e+07" vector_instructions="2.808e+07" vector_accesses="4.02106e+06" chained_steps="3.01018e+06" loads="318989" stores="159944" branches="1.59944e+07" divergent_branches="1.59944e+07" loops="159944" unknown_loops="159944" unknown_operations="2.23966e+08" serial_operations="1404" work_items="160000" kernels="1" launches="1" split_bytes_up="1.28e+06" split_bytes_down="320000" touched_bytes="1.6e+06"/>
    <seconds>0.00089613 0.0008453 0.000784609 0.000738014 0.000693982 0.000632525 0.000543935 0.000445947 0.000302477 0.0001515 2.67892e-05</seconds>
  </case>
  <case program="mandelbrot" size="15x15">
    <counts operations="315915" integer_operations="90035.8" float_operations="202502" vector_operations="315915" instructions="19744.7" vector_instructions="39489.4" vector_accesses="5654.88" chained_steps="4233.26" loads="448.599" stores="224.931" branches="22493.1" divergent_branches="22493.1" loops="224.931" unknown_loops="224.931" unknown_operations="314967" serial_operations="1404.07" work_items="225" kernels="1" launches="1" split_bytes_up="1800" split_bytes_down="450" touched_bytes="2250"/>
    <seconds>3.82914e-06 2.30544e-05 2.29388e-05 2.33271e-05 2.30736e-05 2.32472e-05 2.34326e-05 2.39575e-05 2.32431e-05 2.30879e-05 2.3463e-05</seconds>
  </case>
  <case program="mandelbrot" size="109x109">
    <counts operations="1.6681e+07" integer_operations="4.75409e+06" float_operations="1.06925e+07" vector_operations="1.6681e+07" instructions="1.04256e+06" vector_instructions="2.08513e+06" vector_accesses="298590" chained_steps="223526" loads="23687.1" stores="11876.9" branches="1.18769e+06" divergent_branches="1.18769e+06" loops="11876.9" unknown_loops="11876.9" unknown_operations="1.6631e+07" serial_operations="1404.01" work_items="11881" kernels="1" launches="1" split_bytes_up="95048" split_bytes_down="23762" touched_bytes="118810"/>
    <seconds>9.94675e-05 0.000103062 8.94061e-05 7.96529e-05 6.74215e-05 5.61656e-05 4.53998e-05 3.47848e-05 2.4822e-05 2.1005e-05 2.1112e-05</seconds>
  </case>
  <case program="mandelbrot" size="768x768">
    <counts operations="8.28114e+08" integer_operations="2.36012e+08" float_operations="5.30821e+08" vector_operations="8.28114e+08" instructions="5.17571e+07" vector_instructions="1.03514e+08" vector_accesses="1.48232e+07" chained_steps="1.10967e+07" loads="1.17592e+06" stores="589617" branches="5.89617e+07" divergent_branches="5.89617e+07" loops="589617" unknown_loops="589617" unknown_operations="8.25629e+08" serial_operations="1404" work_items="589824" kernels="1" launches="1" split_bytes_up="4.71859e+06" split_bytes_down="1.17965e+06" touched_bytes="5.89824e+06"/>
    <seconds>0.00390175 0.00414208 0.00375483 0.00313504 0.00245521 0.00205845 0.00146834 0.00128566 0.00096659 0.000530526 8.95733e-05</seconds>
  </case>
  <case program="mandelbrot" size="29x29">
    <counts operations="1.18079e+06" integer_operations="336526" float_operations="756888" vector_operations="1.18079e+06" instructions="73799.6" vector_instructions="147599" vector_accesses="21136.2" chained_steps="15822.6" loads="1676.73" stores="840.725" branches="84072.5" divergent_branches="84072.5" loops="840.725" unknown_loops="840.725" unknown_operations="1.17725e+06" serial_operations="1404.03" work_items="841" kernels="1" launches="1" split_bytes_up="6728" split_bytes_down="1682" touched_bytes="8410"/>
    <seconds>8.26226e-06 2.5897e-05 2.41366e-05 2.35278e-05 2.48776e-05 2.40708e-05 2.34859e-05 2.39934e-05 2.40049e-05 2.44754e-05 2.40379e-05</seconds>
  </case>
  <case program="mandelbrot" size="208x208">
    <counts operations="6.07429e+07" integer_operations="1.73117e+07" float_operations="3.89362e+07" vector_operations="6.07429e+07" instructions="3.79643e+06" vector_instructions="7.59286e+06" vector_accesses="1.0873e+06" chained_steps="813954" loads="86254.9" stores="43248.9" branches="4.32489e+06" divergent_branches="4.32489e+06" loops="43248.9" unknown_loops="43248.9" unknown_operations="6.05606e+07" serial_operations="1404" work_items="43264" kernels="1" launches="1" split_bytes_up="346112" split_bytes_down="86528" touched_bytes="432640"/>
    <seconds>0.000297423 0.000323416 0.000292336 0.000260944 0.000234496 0.000201362 0.000159192 0.000117074 7.96261e-05 4.044e-05 2.18944e-05</seconds>
  </case>
  <case program="materials" size="17x17">
    <counts operations="398837" integer_operations="149165" float_operations="205800" double_operations="6939.76" slow_operations="3757.04" vector_operations="398837" instructions="24927.3" vector_instructions="11167.4" vector_divisions="54.2418" vector_accesses="234.915" loads="289.157" stores="1156.63" branches="2313.25" divergent_branches="2313.25" serial_operations="1380.06" work_items="289" kernels="1" launches="1" split_bytes_up="578" split_bytes_down="1156" touched_bytes="2890"/>
    <seconds>3.07747e-06 2.98219e-05 3.0006e-05 3.02049e-05 3.02501e-05 3.00287e-05 3.0005e-05 2.99431e-05 2.9664e-05 2.97437e-05 2.9946e-05</seconds>
  </case>
  <case program="materials" size="152x152">
    <counts operations="3.18837e+07" integer_operations="1.19245e+07" float_operations="1.6452e+07" double_operations="554776" slow_operations="300344" vector_operations="3.18837e+07" instructions="1.99273e+06" vector_instructions="892743" vector_divisions="4336.18" vector_accesses="18779.5" loads="23115.7" stores="92462.6" branches="184925" divergent_branches="184925" serial_operations="1380.01" work_items="23104" kernels="1" launches="1" split_bytes_up="46208" split_bytes_down="92416" touched_bytes="231040"/>
    <seconds>3.68426e-05 3.64247e-05 3.44486e-05 2.81468e-05 2.8286e-05 2.91594e-05 2.85315e-05 2.91383e-05 2.90984e-05 2.91751e-05 2.90708e-05</seconds>
  </case>
  <case program="materials" size="1400x1400">
    <counts operations="2.7048e+09" integer_operations="1.0116e+09" float_operations="1.39568e+09" double_operations="4.70635e+07" slow_operations="2.54792e+07" vector_operations="2.7048e+09" instructions="1.6905e+08" vector_instructions="7.57344e+07" vector_divisions="367853" vector_accesses="1.59313e+06" loads="1.96098e+06" stores="7.84392e+06" branches="1.56878e+07" divergent_branches="1.56878e+07" serial_operations="1380" work_items="1.96e+06" kernels="1" launches="1" split_bytes_up="3.92e+06" split_bytes_down="7.84e+06" touched_bytes="1.96e+07"/>
    <seconds>0.0024694 0.00202953 0.00226362 0.00196516 0.00166488 0.00133564 0.00112858 0.000818395 0.00056549 0.000284518 0.00015069</seconds>
  </case>
  <case program="materials" size="35x35">
    <counts operations="1.69054e+06" integer_operations="632260" float_operations="872316" double_operations="29415.3" slow_operations="15924.8" vector_operations="1.69054e+06" instructions="105658" vector_instructions="47335" vector_divisions="229.913" vector_accesses="995.725" loads="1225.64" stores="4902.55" branches="9805.1" divergent_branches="9805.1" serial_operations="1380.03" work_items="1225" kernels="1" launches="1" split_bytes_up="2450" split_bytes_down="4900" touched_bytes="12250"/>
    <seconds>2.97935e-06 4.19808e-05 3.06131e-05 3.04182e-05 3.01484e-05 3.49894e-05 3.02992e-05 3.03218e-05 3.06633e-05 3.00444e-05 3.0134e-05</seconds>
  </case>
  <case program="materials" size="320x320">
    <counts operations="1.41312e+08" integer_operations="5.28508e+07" float_operations="7.29172e+07" double_operations="2.45883e+06" slow_operations="1.33116e+06" vector_operations="1.41312e+08" instructions="8.83202e+06" vector_instructions="3.95675e+06" vector_divisions="19218.5" vector_accesses="83233" loads="102451" stores="409806" branches="819611" divergent_branches="819611" serial_operations="1380" work_items="102400" kernels="1" launches="1" split_bytes_up="204800" split_bytes_down="409600" touched_bytes="1.024e+06"/>
    <seconds>0.000121835 0.000124021 0.000108698 9.59915e-05 8.40704e-05 6.80711e-05 5.70152e-05 4.21899e-05 3.9371e-05 3.07389e-05 3.14297e-05</seconds>
  </case>
  <case program="materials" size="8x8">
    <counts operations="88328" integer_operations="33034.7" float_operations="45577.2" double_operations="1536.91" slow_operations="832.05" vector_operations="88328" instructions="5520.5" vector_instructions="2473.18" vector_divisions="12.0126" vector_accesses="52.0252" loads="64.0378" stores="256.151" branches="512.302" divergent_branches="512.302" serial_operations="1380.12" work_items="64" kernels="1" launches="1" split_bytes_up="128" split_bytes_down="256" touched_bytes="640"/>
    <seconds>3.07524e-06 3.17118e-05 3.04945e-05 3.06155e-05 3.06279e-05 3.01598e-05 2.98514e-05 2.98316e-05 2.97625e-05 2.95776e-05 3.0021e-05</seconds>
  </case>
  <case program="materials" size="73x73">
    <counts operations="7.35409e+06" integer_operations="2.75043e+06" float_operations="3.79471e+06" double_operations="127961" slow_operations="69275.6" vector_operations="7.35409e+06" instructions="459631" vector_instructions="205915" vector_divisions="1000.16" vector_accesses="4331.56" loads="5331.72" stores="21326.9" branches="42653.7" divergent_branches="42653.7" serial_operations="1380.01" work_items="5329" kernels="1" launches="1" split_bytes_up="10658" split_bytes_down="21316" touched_bytes="53290"/>
    <seconds>6.5681e-06 3.03072e-05 3.04813e-05 3.03282e-05 3.04031e-05 4.15119e-05 3.09426e-05 3.1018e-05 3.08146e-05 3.17803e-05 3.09358e-05</seconds>
  </case>
  <case program="materials" size="672x672">
    <counts operations="6.23187e+08" integer_operations="2.33072e+08" float_operations="3.21564e+08" double_operations="1.08434e+07" slow_operations="5.87042e+06" vector_operations="6.23187e+08" instructions="3.89492e+07" vector_instructions="1.74492e+07" vector_divisions="84753.4" vector_accesses="367057" loads="451810" stores="1.80724e+06" branches="3.61448e+06" divergent_branches="3.61448e+06" serial_operations="1380" work_items="451584" kernels="1" launches="1" split_bytes_up="903168" split_bytes_down="1.80634e+06" touched_bytes="4.51584e+06"/>
    <seconds>0.000520896 0.000476739 0.000497396 0.000430917 0.000361065 0.000309737 0.000232302 0.000182484 0.000124031 5.89888e-05 4.23111e-05</seconds>
  </case>
  <case program="matrix_chain" size="36x36">
    <counts operations="386316" float_operations="96848.9" vector_operations="386316" instructions="24144.8" vector_instructions="6604.26" vector_accesses="6591.61" lane_accesses="1296.79" chained_steps="1472.38" loads="191096" stores="2239.27" scattered_accesses="1296.79" branches="94247.5" loops="942.475" serial_operations="298.083" work_items="3888" kernels="3" launches="3" replicated_bytes_up="5184" split_bytes_down="5184" exchanged_bytes="10368" touched_bytes="31104"/>
    <seconds>2.33443e-05 6.46053e-05 7.76028e-05 8.18603e-05 8.19603e-05 7.19361e-05 8.91752e-05 6.90069e-05 8.20479e-05 9.10284e-05 4.12179e-05</seconds>
  </case>
  <case program="matrix_chain" size="192x192">
    <counts operations="5.69923e+07" float_operations="1.42097e+07" vector_operations="5.69923e+07" instructions="3.56202e+06" vector_instructions="900848" vector_accesses="918907" lane_accesses="36748.4" chained_steps="220839" loads="2.83456e+07" stores="178108" scattered_accesses="36748.4" branches="1.4136e+07" loops="141360" serial_operations="1546.02" work_items="110592" kernels="3" launches="3" replicated_bytes_up="147456" split_bytes_down="147456" exchanged_bytes="294912" touched_bytes="884736"/>
    <seconds>6.24657e-05 9.12238e-05 8.93752e-05 8.45796e-05 7.96075e-05 8.05082e-05 8.03335e-05 7.78821e-05 7.5192e-05 7.62603e-05 4.00434e-05</seconds>
  </case>
  <case program="matrix_chain" size="12x12">
    <counts operations="15300" float_operations="3883.28" vector_operations="15300" instructions="956.25" vector_instructions="306.266" vector_accesses="293.64" lane_accesses="145.416" chained_steps="56.1094" loads="7474.86" stores="181.332" scattered_accesses="145.416" branches="3591.58" loops="35.9158" serial_operations="106.25" work_items="432" kernels="3" launches="3" replicated_bytes_up="576" split_bytes_down="576" exchanged_bytes="1152" touched_bytes="3456"/>
    <seconds>3.64706e-06 0.000121519 0.000126451 9.71992e-05 9.47939e-05 9.5671e-05 9.07005e-05 9.88917e-05 9.4641e-05 8.66926e-05 4.89945e-05</seconds>
  </case>
  <case program="matrix_chain" size="63x63">
    <counts operations="2.04026e+06" float_operations="510029" vector_operations="2.04026e+06" instructions="127516" vector_instructions="33507.8" vector_accesses="33813" lane_accesses="3963.58" chained_steps="7843.71" loads="1.01211e+06" stores="8984.36" scattered_accesses="3963.58" branches="502078" loops="5020.78" serial_operations="514.048" work_items="11907" kernels="3" launches="3" replicated_bytes_up="15876" split_bytes_down="15876" exchanged_bytes="31752" touched_bytes="95256"/>
    <seconds>4.90263e-05 0.0001071 8.09354e-05 9.35654e-05 8.62888e-05 8.81492e-05 9.22321e-05 9.27432e-05 9.05524e-05 7.24287e-05 4.21589e-05</seconds>
  </case>
  <case program="matrix_chain" size="328x328">
    <counts operations="2.83377e+08" float_operations="7.06152e+07" vector_operations="2.83377e+08" instructions="1.77111e+07" vector_instructions="4.4433e+06" vector_accesses="4.54283e+06" lane_accesses="107208" chained_steps="1.09983e+06" loads="1.41015e+08" stores="811209" scattered_accesses="107208" branches="7.04001e+07" loops="704001" serial_operations="2634.01" work_items="322752" kernels="3" launches="3" replicated_bytes_up="430336" split_bytes_down="430336" exchanged_bytes="860672" touched_bytes="2.58202e+06"/>
    <seconds>0.000418441 0.000406899 0.000381725 0.00034634 0.000310122 0.000273947 0.000224383 0.000183154 0.000155346 0.000125781 5.20019e-05</seconds>
  </case>
  <case program="matrix_chain" size="21x21">
    <counts operations="78561" float_operations="19785.7" vector_operations="78561" instructions="4910.06" vector_instructions="1428.12" vector_accesses="1402.47" lane_accesses="442.722" chained_steps="295.228" loads="38683.3" stores="631.698" scattered_accesses="442.722" branches="18897.6" loops="188.976" serial_operations="178.143" work_items="1323" kernels="3" launches="3" replicated_bytes_up="1764" split_bytes_down="1764" exchanged_bytes="3528" touched_bytes="10584"/>
    <seconds>1.38425e-05 7.68876e-05 8.15353e-05 9.08513e-05 8.96259e-05 0.000116474 0.000109127 8.61364e-05 8.62744e-05 8.72914e-05 4.07504e-05</seconds>
  </case>
  <case program="matrix_chain" size="110x110">
    <counts operations="1.07693e+07" float_operations="2.68767e+06" vector_operations="1.07693e+07" instructions="673083" vector_instructions="172661" vector_accesses="175413" lane_accesses="12069.9" chained_steps="41609.9" loads="5.35113e+06" stores="38704.4" scattered_accesses="12069.9" branches="2.66346e+06" loops="26634.6" serial_operations="890.027" work_items="36300" kernels="3" launches="3" replicated_bytes_up="48400" split_bytes_down="48400" exchanged_bytes="96800" touched_bytes="290400"/>
    <seconds>3.42573e-05 6.42829e-05 9.00379e-05 8.39388e-05 7.61506e-05 7.22461e-05 6.94251e-05 6.69437e-05 6.45444e-05 8.81304e-05 5.40604e-05</seconds>
  </case>
  <case program="matrix_chain" size="576x576">
    <counts operations="1.53214e+09" float_operations="3.81671e+08" vector_operations="1.53214e+09" instructions="9.5759e+07" vector_instructions="2.39053e+07" vector_accesses="2.44756e+07" lane_accesses="330544" chained_steps="5.95229e+06" loads="7.62679e+08" stores="4.14062e+06" scattered_accesses="330544" branches="3.81008e+08" loops="3.81008e+06" serial_operations="4618.01" work_items="995328" kernels="3" launches="3" replicated_bytes_up="1.3271e+06" split_bytes_down="1.3271e+06" exchanged_bytes="2.65421e+06" touched_bytes="7.96262e+06"/>
    <seconds>0.00138575 0.00124679 0.00121917 0.0010899 0.00103338 0.000938939 0.000717991 0.000543774 0.000450791 0.00031821 0.000171093</seconds>
  </case>
  <case program="matrix_multiply" size="81x81">
    <counts operations="2.13897e+06" float_operations="532603" vector_operations="2.13897e+06" instructions="133685" vector_instructions="33154" vector_accesses="34009.6" chained_steps="8320.58" loads="1.06521e+06" stores="5326.03" branches="532603" loops="5326.03" serial_operations="326.012" work_items="6561" kernels="1" launches="1" replicated_bytes_up="26244" split_bytes_down="26244" touched_bytes="52488"/>
    <seconds>2.83477e-06 2.49815e-05 3.21531e-05 3.18181e-05 3.04831e-05 2.47498e-05 2.453e-05 2.48884e-05 2.49032e-05 2.4885e-05 2.77798e-05</seconds>
  </case>
  <case program="matrix_multiply" size="408x408">
    <counts operations="2.72003e+08" float_operations="6.77286e+07" vector_operations="2.72003e+08" instructions="1.70002e+07" vector_instructions="4.21604e+06" vector_accesses="4.32484e+06" chained_steps="1.05809e+06" loads="1.35457e+08" stores="677286" branches="6.77286e+07" loops="677286" serial_operations="1634" work_items="166464" kernels="1" launches="1" replicated_bytes_up="665856" split_bytes_down="665856" touched_bytes="1.33171e+06"/>
    <seconds>0.000322056 0.000342328 0.000304131 0.000265214 0.000231339 0.000191245 0.000152866 0.000115511 8.23322e-05 4.39279e-05 3.3978e-05</seconds>
  </case>
  <case program="matrix_multiply" size="27x27">
    <counts operations="80217" float_operations="19974" vector_operations="80217" instructions="5013.56" vector_instructions="1243.36" vector_accesses="1275.45" chained_steps="312.044" loads="39948.1" stores="199.74" branches="19974" loops="199.74" serial_operations="110.037" work_items="729" kernels="1" launches="1" replicated_bytes_up="2916" split_bytes_down="2916" touched_bytes="5832"/>
    <seconds>2.3465e-06 2.4027e-05 2.36463e-05 2.39078e-05 2.3587e-05 2.33733e-05 2.33509e-05 2.36347e-05 2.34226e-05 2.33703e-05 2.31798e-05</seconds>
  </case>
  <case program="matrix_multiply" size="136x136">
    <counts operations="1.0099e+07" float_operations="2.51464e+06" vector_operations="1.0099e+07" instructions="631184" vector_instructions="156534" vector_accesses="160573" chained_steps="39284.9" loads="5.02928e+06" stores="25146.4" branches="2.51464e+06" loops="25146.4" serial_operations="546.007" work_items="18496" kernels="1" launches="1" replicated_bytes_up="73984" split_bytes_down="73984" touched_bytes="147968"/>
    <seconds>1.22847e-05 2.13179e-05 2.14436e-05 2.13837e-05 2.31811e-05 2.13265e-05 2.26706e-05 2.10423e-05 2.62913e-05 2.12428e-05 2.14539e-05</seconds>
  </case>
  <case program="matrix_multiply" size="704x704">
    <counts operations="1.39665e+09" float_operations="3.47765e+08" vector_operations="1.39665e+09" instructions="8.72904e+07" vector_instructions="2.1648e+07" vector_accesses="2.22067e+07" chained_steps="5.43296e+06" loads="6.9553e+08" stores="3.47765e+06" branches="3.47765e+08" loops="3.47765e+06" serial_operations="2818" work_items="495616" kernels="1" launches="1" replicated_bytes_up="1.98246e+06" split_bytes_down="1.98246e+06" touched_bytes="3.96493e+06"/>
    <seconds>0.00112777 0.00206907 0.00182116 0.00147833 0.00121768 0.00106922 0.000829071 0.000679512 0.000450632 0.000240854 0.000123709</seconds>
  </case>
  <case program="matrix_multiply" size="47x47">
    <counts operations="419757" float_operations="104519" vector_operations="419757" instructions="26234.8" vector_instructions="6506.23" vector_accesses="6674.14" chained_steps="1632.85" loads="209039" stores="1045.19" branches="104519" loops="1045.19" serial_operations="190.021" work_items="2209" kernels="1" launches="1" replicated_bytes_up="8836" split_bytes_down="8836" touched_bytes="17672"/>
    <seconds>9.4986e-06 2.86225e-05 2.84135e-05 2.8758e-05 2.89111e-05 2.86573e-05 2.61708e-05 3.1543e-05 3.30648e-05 3.38454e-05 3.3885e-05</seconds>
  </case>
  <case program="matrix_multiply" size="240x240">
    <counts operations="5.54114e+07" float_operations="1.37974e+07" vector_operations="5.54114e+07" instructions="3.46322e+06" vector_instructions="858877" vector_accesses="881042" chained_steps="215551" loads="2.75949e+07" stores="137974" branches="1.37974e+07" loops="137974" serial_operations="962.004" work_items="57600" kernels="1" launches="1" replicated_bytes_up="230400" split_bytes_down="230400" touched_bytes="460800"/>
    <seconds>4.15026e-05 4.56718e-05 3.95344e-05 3.50509e-05 2.95023e-05 2.55505e-05 2.26966e-05 2.23229e-05 2.64756e-05 2.97869e-05 2.20968e-05</seconds>
  </case>
  <case program="matrix_multiply" size="16x16">
    <counts operations="16912" float_operations="4211.09" vector_operations="16912" instructions="1057" vector_instructions="262.136" vector_accesses="268.901" chained_steps="65.7877" loads="8422.18" stores="42.1109" branches="4211.09" loops="42.1109" serial_operations="66.0625" work_items="256" kernels="1" launches="1" replicated_bytes_up="1024" split_bytes_down="1024" touched_bytes="2048"/>
    <seconds>5.17922e-06 2.23005e-05 2.2367e-05 2.23623e-05 2.23849e-05 2.22693e-05 2.23816e-05 2.22332e-05 2.65915e-05 2.21766e-05 2.343e-05</seconds>
  </case>
  <case program="median_filter" size="64x64">
    <counts operations="168000" integer_operations="122976" vector_operations="168000" instructions="2625" vector_instructions="1915.2" vector_accesses="703.92" loads="36792" stores="4099.2" serial_operations="41.0156" work_items="4096" kernels="1" launches="1" split_bytes_up="4096" split_bytes_down="4096" touched_bytes="8192"/>
    <seconds>5.25103e-06 3.01407e-05 3.06808e-05 3.04554e-05 3.04229e-05 3.08789e-05 3.02608e-05 2.4231e-05 2.25669e-05 2.26507e-05 2.26412e-05</seconds>
  </case>
  <case program="median_filter" size="432x432">
    <counts operations="7.65202e+06" integer_operations="5.60128e+06" vector_operations="7.65202e+06" instructions="119563" vector_instructions="87233" vector_accesses="32061.9" loads="1.67579e+06" stores="186709" serial_operations="41.0023" work_items="186624" kernels="1" launches="1" split_bytes_up="186624" split_bytes_down="186624" touched_bytes="373248"/>
    <seconds>4.80086e-06 2.54581e-05 2.30429e-05 2.38159e-05 2.31001e-05 2.21675e-05 2.30134e-05 2.42737e-05 2.46955e-05 2.38362e-05 2.11202e-05</seconds>
  </case>
  <case program="median_filter" size="2960x2960">
    <counts operations="3.59229e+08" integer_operations="2.62955e+08" vector_operations="3.59229e+08" instructions="5.61295e+06" vector_instructions="4.09521e+06" vector_accesses="1.50517e+06" loads="7.86711e+07" stores="8.76518e+06" serial_operations="41.0003" work_items="8.7616e+06" kernels="1" launches="1" split_bytes_up="8.7616e+06" split_bytes_down="8.7616e+06" touched_bytes="1.75232e+07"/>
    <seconds>0.000136059 0.000131608 0.000126804 0.000109076 9.66907e-05 9.27405e-05 0.000110296 0.000127142 0.000138868 0.000162001 0.000178428</seconds>
  </case>
  <case program="median_filter" size="121x121">
    <counts operations="600402" integer_operations="439494" vector_operations="600402" instructions="9381.28" vector_instructions="6844.58" vector_accesses="2515.68" loads="131488" stores="14649.8" serial_operations="41.0083" work_items="14641" kernels="1" launches="1" split_bytes_up="14641" split_bytes_down="14641" touched_bytes="29282"/>
    <seconds>3.17857e-06 2.28841e-05 2.27377e-05 2.26322e-05 2.28437e-05 2.29833e-05 2.2755e-05 2.27286e-05 2.30879e-05 2.30343e-05 2.31242e-05</seconds>
  </case>
  <case program="median_filter" size="824x824">
    <counts operations="2.78388e+07" integer_operations="2.0378e+07" vector_operations="2.78388e+07" instructions="434982" vector_instructions="317363" vector_accesses="116645" loads="6.09671e+06" stores="679268" serial_operations="41.0012" work_items="678976" kernels="1" launches="1" split_bytes_up="678976" split_bytes_down="678976" touched_bytes="1.35795e+06"/>
    <seconds>1.29053e-05 2.45777e-05 2.15239e-05 2.18831e-05 2.50224e-05 2.57441e-05 3.12455e-05 2.98776e-05 3.02257e-05 2.92065e-05 2.22489e-05</seconds>
  </case>
  <case program="median_filter" size="5600x5600">
    <counts operations="1.28577e+09" integer_operations="9.4118e+08" vector_operations="1.28577e+09" instructions="2.00901e+07" vector_instructions="1.46577e+07" vector_accesses="5.38736e+06" loads="2.81583e+08" stores="3.13727e+07" serial_operations="41.0002" work_items="3.136e+07" kernels="1" launches="1" split_bytes_up="3.136e+07" split_bytes_down="3.136e+07" touched_bytes="6.272e+07"/>
    <seconds>0.000444416 0.000443123 0.000422647 0.000378139 0.00031547 0.000316923 0.000378465 0.000440153 0.000503304 0.000563299 0.000621797</seconds>
  </case>
  <case program="median_filter" size="232x232">
    <counts operations="2.20702e+06" integer_operations="1.61554e+06" vector_operations="2.20702e+06" instructions="34484.6" vector_instructions="25160" vector_accesses="9247.4" loads="483336" stores="53851.2" serial_operations="41.0043" work_items="53824" kernels="1" launches="1" split_bytes_up="53824" split_bytes_down="53824" touched_bytes="107648"/>
    <seconds>3.05025e-06 2.54797e-05 2.57544e-05 2.60619e-05 2.66227e-05 2.03982e-05 1.80997e-05 1.84948e-05 1.86948e-05 1.90477e-05 1.96429e-05</seconds>
  </case>
  <case program="median_filter" size="1560x1560">
    <counts operations="9.97792e+07" integer_operations="7.30383e+07" vector_operations="9.97792e+07" instructions="1.55905e+06" vector_instructions="1.13748e+06" vector_accesses="418075" loads="2.18516e+07" stores="2.43461e+06" serial_operations="41.0006" work_items="2.4336e+06" kernels="1" launches="1" split_bytes_up="2.4336e+06" split_bytes_down="2.4336e+06" touched_bytes="4.8672e+06"/>
    <seconds>4.08562e-05 4.40348e-05 4.22339e-05 3.28433e-05 3.18109e-05 2.9699e-05 3.37663e-05 3.83223e-05 4.26347e-05 4.87702e-05 5.30906e-05</seconds>
  </case>
  <case program="mersenne_twister" size="3952">
    <counts operations="227150" integer_operations="82909.8" vector_operations="227150" instructions="14196.9" vector_instructions="5724.18" vector_accesses="2453.22" lane_accesses="4361.28" loads="17467.8" stores="13106.6" scattered_accesses="8745.27" branches="13106.6" loops="13.9924" serial_operations="32450" work_items="7" kernels="1" launches="1" split_bytes_up="15808" split_bytes_down="17472" touched_bytes="33280"/>
    <seconds>2.4813e-06 3.81799e-05 3.83299e-05 4.24953e-05 4.32018e-05 4.32214e-05 4.42395e-05 4.46447e-05 4.49507e-05 4.50372e-05 4.53213e-05</seconds>
  </case>
  <case program="mersenne_twister" size="125760">
    <counts operations="6.5549e+06" integer_operations="2.39254e+06" vector_operations="6.5549e+06" instructions="409681" vector_instructions="165183" vector_accesses="70792.9" lane_accesses="125854" loads="504072" stores="378218" scattered_accesses="252364" branches="378218" loops="403.782" serial_operations="32450" work_items="202" kernels="1" launches="1" split_bytes_up="503040" split_bytes_down="504192" touched_bytes="1.00723e+06"/>
    <seconds>1.09844e-05 4.99287e-05 6.13977e-05 6.36334e-05 6.2202e-05 6.28332e-05 6.24024e-05 6.33493e-05 6.35703e-05 6.36669e-05 6.34371e-05</seconds>
  </case>
  <case program="mersenne_twister" size="4000000">
    <counts operations="2.08037e+08" integer_operations="7.59335e+07" vector_operations="2.08037e+08" instructions="1.30023e+07" vector_instructions="5.24253e+06" vector_accesses="2.2468e+06" lane_accesses="3.99431e+06" loads="1.5998e+07" stores="1.20037e+07" scattered_accesses="8.00942e+06" branches="1.20037e+07" loops="12815.1" serial_operations="32450" work_items="6411" kernels="1" launches="1" split_bytes_up="1.6e+07" split_bytes_down="1.60019e+07" touched_bytes="3.20019e+07"/>
    <seconds>0.000296805 0.000317175 0.000282712 0.000240101 0.000214851 0.000189439 0.000195299 0.000227267 0.000258672 0.00029042 0.000319809</seconds>
  </case>
  <case program="mersenne_twister" size="12528">
    <counts operations="681450" integer_operations="248729" vector_operations="681450" instructions="42590.6" vector_instructions="17172.5" vector_accesses="7359.66" lane_accesses="13083.8" loads="52403.5" stores="39319.7" scattered_accesses="26235.8" branches="39319.7" loops="41.9773" serial_operations="32450" work_items="21" kernels="1" launches="1" split_bytes_up="50112" split_bytes_down="52416" touched_bytes="102528"/>
    <seconds>1.1364e-05 4.20341e-05 4.35193e-05 4.48097e-05 4.54014e-05 4.63445e-05 4.71867e-05 4.7822e-05 4.88784e-05 5.01203e-05 5.17608e-05</seconds>
  </case>
  <case program="mersenne_twister" size="398464">
    <counts operations="2.07356e+07" integer_operations="7.56848e+06" vector_operations="2.07356e+07" instructions="1.29597e+06" vector_instructions="522536" vector_accesses="223944" lane_accesses="398123" loads="1.59456e+06" stores="1.19644e+06" scattered_accesses="798319" branches="1.19644e+06" loops="1277.31" serial_operations="32450" work_items="639" kernels="1" launches="1" split_bytes_up="1.59386e+06" split_bytes_down="1.59494e+06" touched_bytes="3.1888e+06"/>
    <seconds>3.1432e-05 6.69609e-05 6.65677e-05 6.67102e-05 6.74497e-05 6.58439e-05 6.5279e-05 6.69149e-05 6.82976e-05 7.13896e-05 7.37521e-05</seconds>
  </case>
  <case program="mersenne_twister" size="1248">
    <counts operations="64900" integer_operations="23688.5" vector_operations="64900" instructions="4056.25" vector_instructions="1635.48" vector_accesses="700.92" lane_accesses="1246.08" loads="4990.81" stores="3744.73" scattered_accesses="2498.65" branches="3744.73" loops="3.99784" serial_operations="32450" work_items="2" kernels="1" launches="1" split_bytes_up="4992" split_bytes_down="4992" touched_bytes="9984"/>
    <seconds>6.97106e-06 7.06454e-06 7.01934e-06 3.85746e-05 3.87157e-05 3.8631e-05 3.88816e-05 3.8807e-05 3.92312e-05 3.93157e-05 3.91531e-05</seconds>
  </case>
  <case program="mersenne_twister" size="39696">
    <counts operations="2.0768e+06" integer_operations="758032" vector_operations="2.0768e+06" instructions="129800" vector_instructions="52335.4" vector_accesses="22429.4" lane_accesses="39874.6" loads="159706" stores="119831" scattered_accesses="79956.8" branches="119831" loops="127.931" serial_operations="32450" work_items="64" kernels="1" launches="1" split_bytes_up="158784" split_bytes_down="159744" touched_bytes="318528"/>
    <seconds>1.50744e-05 4.42298e-05 4.65564e-05 4.98383e-05 5.93151e-05 6.76117e-05 6.16859e-05 6.10219e-05 6.06095e-05 6.13193e-05 6.69844e-05</seconds>
  </case>
  <case program="mersenne_twister" size="1262480">
    <counts operations="6.56788e+07" integer_operations="2.39728e+07" vector_operations="6.56788e+07" instructions="4.10492e+06" vector_instructions="1.65511e+06" vector_accesses="709331" lane_accesses="1.26103e+06" loads="5.0507e+06" stores="3.78967e+06" scattered_accesses="2.52863e+06" branches="3.78967e+06" loops="4045.81" serial_operations="32450" work_items="2024" kernels="1" launches="1" split_bytes_up="5.04992e+06" split_bytes_down="5.0519e+06" touched_bytes="1.01018e+07"/>
    <seconds>8.9476e-05 0.000100881 8.87398e-05 7.95283e-05 7.77817e-05 7.3871e-05 7.48663e-05 7.99547e-05 8.53127e-05 9.55763e-05 0.000104218</seconds>
  </case>
  <case program="molecular_dynamics" size="240">
    <counts operations="1.31376e+06" integer_operations="179175" float_operations="595641" slow_operations="29746.1" vector_operations="1.31376e+06" instructions="82110" vector_instructions="129256" vector_divisions="1860.77" vector_accesses="22809" loads="209073" stores="1438.45" branches="59492.2" divergent_branches="29746.1" loops="239.803" serial_operations="5474" work_items="480" kernels="2" launches="2" split_bytes_up="2880" replicated_bytes_up="62" split_bytes_down="2880" exchanged_bytes="2880" touched_bytes="12016"/>
    <seconds>3.43075e-06 6.46227e-05 4.83269e-05 5.08821e-05 6.12597e-05 6.65283e-05 5.50348e-05 5.02279e-05 5.01325e-05 5.0174e-05 3.81579e-05</seconds>
  </case>
  <case program="molecular_dynamics" size="13504">
    <counts operations="7.39209e+07" integer_operations="1.00816e+07" float_operations="3.35147e+07" slow_operations="1.67371e+06" vector_operations="7.39209e+07" instructions="4.62006e+06" vector_instructions="7.2728e+06" vector_divisions="104699" vector_accesses="1.28339e+06" loads="1.17638e+07" stores="80936.8" branches="3.34743e+06" divergent_branches="1.67371e+06" loops="13492.9" serial_operations="5474" work_items="27008" kernels="2" launches="2" split_bytes_up="162048" replicated_bytes_up="62" split_bytes_down="162048" touched_bytes="648688"/>
    <seconds>0.000212092 0.000223719 0.000194193 0.000152521 0.000162309 0.000110363 8.34496e-05 5.83541e-05 5.92323e-05 4.84578e-05 3.83055e-05</seconds>
  </case>
  <case program="molecular_dynamics" size="16">
    <counts operations="87584" integer_operations="11945" float_operations="39709.4" slow_operations="1983.07" vector_operations="87584" instructions="5474" vector_instructions="8617.06" vector_divisions="124.051" vector_accesses="1520.6" loads="13938.2" stores="95.8966" branches="3966.14" divergent_branches="1983.07" loops="15.9869" serial_operations="5474" work_items="32" kernels="2" launches="2" split_bytes_up="192" replicated_bytes_up="62" split_bytes_down="192" exchanged_bytes="192" touched_bytes="1264"/>
    <seconds>2.03882e-06 6.55181e-05 6.51329e-05 4.95167e-05 4.76773e-05 5.20106e-05 4.90452e-05 5.99709e-05 5.07349e-05 6.29087e-05 3.68281e-05</seconds>
  </case>
  <case program="molecular_dynamics" size="912">
    <counts operations="4.99229e+06" integer_operations="680866" float_operations="2.26343e+06" slow_operations="113035" vector_operations="4.99229e+06" instructions="312018" vector_instructions="491172" vector_divisions="7070.92" vector_accesses="86674.3" loads="794476" stores="5466.11" branches="226070" divergent_branches="113035" loops="911.252" serial_operations="5474" work_items="1824" kernels="2" launches="2" split_bytes_up="10944" replicated_bytes_up="62" split_bytes_down="10944" touched_bytes="44272"/>
    <seconds>1.2238e-05 6.08029e-05 5.48198e-05 5.39782e-05 5.19063e-05 6.3384e-05 5.29208e-05 5.80441e-05 5.14584e-05 5.11116e-05 4.02001e-05</seconds>
  </case>
  <case program="molecular_dynamics" size="51968">
    <counts operations="2.84473e+08" integer_operations="3.87974e+07" float_operations="1.28976e+08" slow_operations="6.44102e+06" vector_operations="2.84473e+08" instructions="1.77796e+07" vector_instructions="2.79882e+07" vector_divisions="402918" vector_accesses="4.93891e+06" loads="4.52712e+07" stores="311472" branches="1.2882e+07" divergent_branches="6.44102e+06" loops="51925.4" serial_operations="5474" work_items="103936" kernels="2" launches="2" split_bytes_up="623616" replicated_bytes_up="62" split_bytes_down="623616" touched_bytes="2.49496e+06"/>
    <seconds>0.000885059 0.000878291 0.000664122 0.000669327 0.000560246 0.000450156 0.000355204 0.000297267 0.000177406 7.46349e-05 4.48454e-05</seconds>
  </case>
  <case program="molecular_dynamics" size="62">
    <counts operations="339388" integer_operations="46287" float_operations="153874" slow_operations="7684.4" vector_operations="339388" instructions="21211.8" vector_instructions="33391.1" vector_divisions="480.698" vector_accesses="5892.33" loads="54010.4" stores="371.599" branches="15368.8" divergent_branches="7684.4" loops="61.9492" serial_operations="5474" work_items="124" kernels="2" launches="2" split_bytes_up="744" replicated_bytes_up="62" split_bytes_down="744" exchanged_bytes="744" touched_bytes="3472"/>
    <seconds>4.40444e-06 6.58649e-05 5.41939e-05 4.87743e-05 4.85837e-05 5.7849e-05 5.00107e-05 5.21654e-05 5.84825e-05 5.11133e-05 4.956e-05</seconds>
  </case>
  <case program="molecular_dynamics" size="3512">
    <counts operations="1.92247e+07" integer_operations="2.62193e+06" float_operations="8.71621e+06" slow_operations="435284" vector_operations="1.92247e+07" instructions="1.20154e+06" vector_instructions="1.89144e+06" vector_divisions="27229.2" vector_accesses="333772" loads="3.05943e+06" stores="21049.3" branches="870569" divergent_branches="435284" loops="3509.12" serial_operations="5474" work_items="7024" kernels="2" launches="2" split_bytes_up="42144" replicated_bytes_up="62" split_bytes_down="42144" touched_bytes="169072"/>
    <seconds>4.50777e-05 5.91803e-05 5.81007e-05 5.01959e-05 5.60044e-05 5.19556e-05 5.96467e-05 4.91172e-05 4.94722e-05 5.41861e-05 3.89788e-05</seconds>
  </case>
  <case program="molecular_dynamics" size="200000">
    <counts operations="1.0948e+09" integer_operations="1.49313e+08" float_operations="4.96367e+08" slow_operations="2.47884e+07" vector_operations="1.0948e+09" instructions="6.8425e+07" vector_instructions="1.07713e+08" vector_divisions="1.55064e+06" vector_accesses="1.90075e+07" loads="1.74227e+08" stores="1.19871e+06" branches="4.95768e+07" divergent_branches="2.47884e+07" loops="199836" serial_operations="5474" work_items="400000" kernels="2" launches="2" split_bytes_up="2.4e+06" replicated_bytes_up="62" split_bytes_down="2.4e+06" touched_bytes="9.6005e+06"/>
    <seconds>0.0032497 0.00328378 0.00298216 0.00256928 0.00224694 0.00172757 0.00134836 0.00102224 0.00069916 0.000412554 7.86858e-05</seconds>
  </case>
  <case program="nearest_neighbours" size="680">
    <counts operations="2.08923e+07" integer_operations="4.17846e+06" float_operations="1.11356e+07" vector_operations="2.08923e+07" instructions="1.30577e+06" vector_instructions="2.00148e+06" vector_accesses="261154" chained_steps="130577" loads="4.86791e+06" stores="679" branches="695714" loops="679" serial_operations="30724" work_items="680" kernels="1" launches="1" split_bytes_up="8160" replicated_bytes_up="2048" split_bytes_down="680" touched_bytes="25224"/>
    <seconds>1.83849e-05 7.5844e-05 7.73222e-05 7.69534e-05 7.74769e-05 7.8976e-05 8.06361e-05 8.06479e-05 8.05717e-05 8.05268e-05 8.04637e-05</seconds>
  </case>
  <case program="nearest_neighbours" size="28688">
    <counts operations="8.8141e+08" integer_operations="1.76282e+08" float_operations="4.69792e+08" vector_operations="8.8141e+08" instructions="5.50881e+07" vector_instructions="8.44391e+07" vector_accesses="1.10176e+07" chained_steps="5.50881e+06" loads="2.05369e+08" stores="28645.8" branches="2.9351e+07" loops="28645.8" serial_operations="30724" work_items="28688" kernels="1" launches="1" split_bytes_up="344256" replicated_bytes_up="2048" split_bytes_down="28688" touched_bytes="389328"/>
    <seconds>0.000678591 0.000665447 0.000620461 0.00052962 0.000452532 0.000401921 0.000306578 0.000219742 0.000145596 8.36311e-05 8.8896e-05</seconds>
  </case>
  <case program="nearest_neighbours" size="56">
    <counts operations="1.72054e+06" integer_operations="344109" float_operations="917050" vector_operations="1.72054e+06" instructions="107534" vector_instructions="164828" vector_accesses="21506.8" chained_steps="10753.4" loads="400887" stores="55.9177" branches="57294.1" loops="55.9177" serial_operations="30724" work_items="56" kernels="1" launches="1" split_bytes_up="672" replicated_bytes_up="2048" split_bytes_down="56" touched_bytes="17112"/>
    <seconds>1.58461e-05 7.73562e-05 7.73149e-05 7.73181e-05 7.7382e-05 7.74077e-05 7.71198e-05 7.70887e-05 7.70766e-05 7.69613e-05 7.71326e-05</seconds>
  </case>
  <case program="nearest_neighbours" size="2360">
    <counts operations="7.25086e+07" integer_operations="1.45017e+07" float_operations="3.86471e+07" vector_operations="7.25086e+07" instructions="4.53179e+06" vector_instructions="6.94633e+06" vector_accesses="906358" chained_steps="453179" loads="1.68945e+07" stores="2356.53" branches="2.41454e+06" loops="2356.53" serial_operations="30724" work_items="2360" kernels="1" launches="1" split_bytes_up="28320" replicated_bytes_up="2048" split_bytes_down="2360" touched_bytes="47064"/>
    <seconds>5.74106e-05 7.64558e-05 8.06438e-05 8.05358e-05 8.1111e-05 8.21705e-05 8.24915e-05 8.27058e-05 8.19334e-05 8.21279e-05 8.24479e-05</seconds>
  </case>
  <case program="nearest_neighbours" size="100000">
    <counts operations="3.0724e+09" integer_operations="6.1448e+08" float_operations="1.63759e+09" vector_operations="3.0724e+09" instructions="1.92025e+08" vector_instructions="2.94336e+08" vector_accesses="3.8405e+07" chained_steps="1.92025e+07" loads="7.15869e+08" stores="99853" branches="1.02311e+08" loops="99853" serial_operations="30724" work_items="100000" kernels="1" launches="1" split_bytes_up="1.2e+06" replicated_bytes_up="2048" split_bytes_down="100000" touched_bytes="1.31638e+06"/>
    <seconds>0.0023855 0.0024518 0.00227906 0.00169959 0.0015707 0.00134312 0.000951551 0.000835396 0.000551566 0.000286623 0.000118284</seconds>
  </case>
  <case program="nearest_neighbours" size="192">
    <counts operations="5.89901e+06" integer_operations="1.1798e+06" float_operations="3.14417e+06" vector_operations="5.89901e+06" instructions="368688" vector_instructions="565125" vector_accesses="73737.6" chained_steps="36868.8" loads="1.37447e+06" stores="191.718" branches="196437" loops="191.718" serial_operations="30724" work_items="192" kernels="1" launches="1" split_bytes_up="2304" replicated_bytes_up="2048" split_bytes_down="192" touched_bytes="18880"/>
    <seconds>6.57336e-06 7.74156e-05 7.72018e-05 7.70383e-05 7.66565e-05 7.66037e-05 7.66329e-05 7.75256e-05 7.74746e-05 7.72645e-05 7.72674e-05</seconds>
  </case>
  <case program="nearest_neighbours" size="8232">
    <counts operations="2.5292e+08" integer_operations="5.0584e+07" float_operations="1.34806e+08" vector_operations="2.5292e+08" instructions="1.58075e+07" vector_instructions="2.42297e+07" vector_accesses="3.1615e+06" chained_steps="1.58075e+06" loads="5.89304e+07" stores="8219.9" branches="8.42224e+06" loops="8219.9" serial_operations="30724" work_items="8232" kernels="1" launches="1" split_bytes_up="98784" replicated_bytes_up="2048" split_bytes_down="8232" touched_bytes="123400"/>
    <seconds>0.000191473 0.000192009 0.000189678 0.000161521 0.000122646 0.000111352 8.98115e-05 8.22807e-05 8.23644e-05 8.23126e-05 8.23342e-05</seconds>
  </case>
  <case program="nearest_neighbours" size="16">
    <counts operations="491584" integer_operations="98316.8" float_operations="262014" vector_operations="491584" instructions="30724" vector_instructions="47093.7" vector_accesses="6144.8" chained_steps="3072.4" loads="114539" stores="15.9765" branches="16369.7" loops="15.9765" serial_operations="30724" work_items="16" kernels="1" launches="1" split_bytes_up="192" replicated_bytes_up="2048" split_bytes_down="16" touched_bytes="16592"/>
    <seconds>4.76563e-06 7.72537e-05 7.73474e-05 7.74126e-05 7.74451e-05 7.74749e-05 7.72506e-05 7.73666e-05 7.72863e-05 7.73895e-05 7.74482e-05</seconds>
  </case>
  <case program="otsu_threshold" size="16x16">
    <counts operations="10752" integer_operations="3341.47" vector_operations="10752" instructions="168" vector_instructions="146.697" vector_accesses="110.466" lane_accesses="520.576" loads="3408.83" stores="1097.36" scattered_accesses="260.288" atomic_updates="260.288" serial_operations="39.2375" work_items="1088" kernels="4" launches="3" waits="1" split_bytes_up="256" split_bytes_down="256" reduced_bytes_down="1024" internal_bytes="640" touched_bytes="3328"/>
    <seconds>4.97486e-06 6.01305e-05 7.99705e-05 7.12695e-05 7.33898e-05 6.69903e-05 7.87429e-05 7.85708e-05 7.05725e-05 7.73659e-05 6.59473e-05</seconds>
  </case>
  <case program="otsu_threshold" size="176x176">
    <counts operations="1.21651e+06" integer_operations="374338" vector_operations="1.21651e+06" instructions="19008" vector_instructions="16135.8" vector_accesses="12208.8" lane_accesses="61821.1" loads="375136" stores="124564" scattered_accesses="30910.5" atomic_updates="30910.5" serial_operations="39.0226" work_items="124608" kernels="4" launches="3" waits="1" split_bytes_up="30976" split_bytes_down="30976" reduced_bytes_down="1024" internal_bytes="63360" touched_bytes="156928"/>
    <seconds>1.61746e-05 8.06217e-05 7.84612e-05 7.30554e-05 7.97812e-05 6.28331e-05 6.27643e-05 7.30564e-05 8.37356e-05 8.06198e-05 7.634e-05</seconds>
  </case>
  <case program="otsu_threshold" size="1856x1856">
    <counts operations="1.34434e+08" integer_operations="4.13271e+07" vector_operations="1.34434e+08" instructions="2.10053e+06" vector_instructions="1.77815e+06" vector_accesses="1.34605e+06" lane_accesses="6.86315e+06" loads="4.13418e+07" stores="1.37697e+07" scattered_accesses="3.43157e+06" atomic_updates="3.43157e+06" serial_operations="39.0022" work_items="1.37864e+07" kernels="4" launches="3" waits="1" split_bytes_up="3.44474e+06" split_bytes_down="3.44474e+06" reduced_bytes_down="1024" internal_bytes="6.90432e+06" touched_bytes="1.72257e+07"/>
    <seconds>0.000206853 0.00019379 0.00017726 0.000164143 0.00013435 0.000121857 9.67645e-05 8.79914e-05 8.05114e-05 9.03038e-05 9.56413e-05</seconds>
  </case>
  <case program="otsu_threshold" size="35x35">
    <counts operations="49455" integer_operations="15281.5" vector_operations="49455" instructions="772.734" vector_instructions="663.84" vector_accesses="501.261" lane_accesses="2463.44" loads="15430.2" stores="5057.01" scattered_accesses="1231.72" atomic_updates="1231.72" serial_operations="39.1114" work_items="5040" kernels="4" launches="3" waits="1" split_bytes_up="1225" split_bytes_down="1225" reduced_bytes_down="1024" internal_bytes="2730" touched_bytes="8173"/>
    <seconds>1.05444e-05 7.40687e-05 7.34941e-05 6.06957e-05 6.08241e-05 6.94938e-05 5.88478e-05 5.93137e-05 5.98868e-05 6.19728e-05 5.81376e-05</seconds>
  </case>
  <case program="otsu_threshold" size="384x384">
    <counts operations="5.76922e+06" integer_operations="1.77424e+06" vector_operations="5.76922e+06" instructions="90144" vector_instructions="76395.3" vector_accesses="57819.4" lane_accesses="293987" loads="1.77614e+06" stores="590850" scattered_accesses="146994" atomic_updates="146994" serial_operations="39.0104" work_items="591360" kernels="4" launches="3" waits="1" split_bytes_up="147456" split_bytes_down="147456" reduced_bytes_down="1024" internal_bytes="297984" touched_bytes="739328"/>
    <seconds>1.80492e-05 7.20824e-05 5.83297e-05 7.57078e-05 6.98685e-05 7.1585e-05 6.88946e-05 5.93785e-05 7.08162e-05 7.26796e-05 5.7033e-05</seconds>
  </case>
  <case program="otsu_threshold" size="4096x4096">
    <counts operations="6.54508e+08" integer_operations="2.01195e+08" vector_operations="6.54508e+08" instructions="1.02267e+07" vector_instructions="8.65577e+06" vector_accesses="6.55252e+06" lane_accesses="3.34229e+07" loads="2.01246e+08" stores="6.70407e+07" scattered_accesses="1.67115e+07" atomic_updates="1.67115e+07" serial_operations="39.001" work_items="6.71252e+07" kernels="4" launches="3" waits="1" split_bytes_up="1.67772e+07" split_bytes_down="1.67772e+07" reduced_bytes_down="1024" internal_bytes="3.35872e+07" touched_bytes="8.38881e+07"/>
    <seconds>0.00079452 0.000817828 0.000698402 0.000637896 0.000569465 0.000490037 0.00038823 0.000337734 0.000259458 0.000298356 0.000318474</seconds>
  </case>
  <case program="otsu_threshold" size="78x78">
    <counts operations="241020" integer_operations="74263.6" vector_operations="241020" instructions="3765.94" vector_instructions="3209.07" vector_accesses="2426.5" lane_accesses="12171.1" loads="74601.7" stores="24668.5" scattered_accesses="6085.56" atomic_updates="6085.56" serial_operations="39.0507" work_items="24648" kernels="4" launches="3" waits="1" split_bytes_up="6084" split_bytes_down="6084" reduced_bytes_down="1024" internal_bytes="12792" touched_bytes="32468"/>
    <seconds>1.08208e-05 6.56817e-05 7.34603e-05 6.09789e-05 6.07703e-05 7.25488e-05 6.09812e-05 6.16617e-05 6.96264e-05 6.58037e-05 5.86668e-05</seconds>
  </case>
  <case program="otsu_threshold" size="840x840">
    <counts operations="2.75587e+07" integer_operations="8.47304e+06" vector_operations="2.75587e+07" instructions="430605" vector_instructions="364649" vector_accesses="276019" lane_accesses="1.40611e+06" loads="8.47796e+06" stores="2.82265e+06" scattered_accesses="703056" atomic_updates="703056" serial_operations="39.0048" work_items="2.82576e+06" kernels="4" launches="3" waits="1" split_bytes_up="705600" split_bytes_down="705600" reduced_bytes_down="1024" internal_bytes="1.41792e+06" touched_bytes="3.53005e+06"/>
    <seconds>5.63397e-05 6.36319e-05 7.74473e-05 6.54593e-05 6.13366e-05 6.80168e-05 7.51723e-05 8.34095e-05 6.29416e-05 6.17521e-05 6.11677e-05</seconds>
  </case>
  <case program="pendulum" size="60">
    <counts operations="1.2363e+06" integer_operations="719527" float_operations="479684" vector_operations="1.2363e+06" instructions="77268.8" vector_instructions="31525.6" vector_accesses="45.0013" chained_steps="10496.2" loads="120.045" stores="120.045" branches="23984.2" divergent_branches="12004.5" loops="59.9605" serial_operations="20605" work_items="60" kernels="1" launches="1" split_bytes_up="480" split_bytes_down="480" touched_bytes="960"/>
    <seconds>1.65159e-05 3.20714e-05 3.2014e-05 3.2171e-05 2.36879e-05 2.40623e-05 3.14477e-05 2.74391e-05 3.20373e-05 2.95866e-05 2.4674e-05</seconds>
  </case>
  <case program="pendulum" size="3088">
    <counts operations="6.36282e+07" integer_operations="3.70316e+07" float_operations="2.46878e+07" vector_operations="6.36282e+07" instructions="3.97676e+06" vector_instructions="1.62252e+06" vector_accesses="2316.07" chained_steps="540204" loads="6178.3" stores="6178.3" branches="1.23439e+06" divergent_branches="617830" loops="3085.97" serial_operations="20605" work_items="3088" kernels="1" launches="1" split_bytes_up="24704" split_bytes_down="24704" touched_bytes="49408"/>
    <seconds>6.45828e-05 6.72321e-05 5.95181e-05 5.15123e-05 4.41648e-05 3.9124e-05 3.13504e-05 2.48051e-05 2.50364e-05 2.5013e-05 2.52696e-05</seconds>
  </case>
  <case program="pendulum" size="160000">
    <counts operations="3.2968e+09" integer_operations="1.91874e+09" float_operations="1.27916e+09" vector_operations="3.2968e+09" instructions="2.0605e+08" vector_instructions="8.40684e+07" vector_accesses="120004" chained_steps="2.79898e+07" loads="320119" stores="320119" branches="6.39579e+07" divergent_branches="3.20119e+07" loops="159895" serial_operations="20605" work_items="160000" kernels="1" launches="1" split_bytes_up="1.28e+06" split_bytes_down="1.28e+06" touched_bytes="2.56e+06"/>
    <seconds>0.00309907 0.00331486 0.00330545 0.00282339 0.00232246 0.00182025 0.00143845 0.00113551 0.00076167 0.000389506 5.90139e-05</seconds>
  </case>
  <case program="pendulum" size="224">
    <counts operations="4.61552e+06" integer_operations="2.68623e+06" float_operations="1.79082e+06" vector_operations="4.61552e+06" instructions="288470" vector_instructions="117696" vector_accesses="168.005" chained_steps="39185.8" loads="448.167" stores="448.167" branches="89541.1" divergent_branches="44816.7" loops="223.853" serial_operations="20605" work_items="224" kernels="1" launches="1" split_bytes_up="1792" split_bytes_down="1792" touched_bytes="3584"/>
    <seconds>5.50833e-06 2.36583e-05 2.38638e-05 2.37217e-05 2.37837e-05 2.41754e-05 2.41216e-05 2.36423e-05 2.38985e-05 2.36596e-05 2.4191e-05</seconds>
  </case>
  <case program="pendulum" size="11512">
    <counts operations="2.37205e+08" integer_operations="1.38053e+08" float_operations="9.20354e+07" vector_operations="2.37205e+08" instructions="1.48253e+07" vector_instructions="6.04872e+06" vector_accesses="8634.25" chained_steps="2.01387e+06" loads="23032.6" stores="23032.6" branches="4.60177e+06" divergent_branches="2.30326e+06" loops="11504.4" serial_operations="20605" work_items="11512" kernels="1" launches="1" split_bytes_up="92096" split_bytes_down="92096" touched_bytes="184192"/>
    <seconds>0.000239167 0.000242089 0.000205031 0.000189331 0.000163029 0.000134461 0.000108779 7.92068e-05 5.49073e-05 2.63065e-05 2.12829e-05</seconds>
  </case>
  <case program="pendulum" size="16">
    <counts operations="329680" integer_operations="191874" float_operations="127916" vector_operations="329680" instructions="20605" vector_instructions="8406.84" vector_accesses="12.0004" chained_steps="2798.98" loads="32.0119" stores="32.0119" branches="6395.79" divergent_branches="3201.19" loops="15.9895" serial_operations="20605" work_items="16" kernels="1" launches="1" split_bytes_up="128" split_bytes_down="128" touched_bytes="256"/>
    <seconds>5.2402e-06 2.2905e-05 2.30804e-05 2.30099e-05 2.32639e-05 2.33069e-05 2.31696e-05 2.33076e-05 2.31695e-05 2.33601e-05 2.34857e-05</seconds>
  </case>
  <case program="pendulum" size="832">
    <counts operations="1.71434e+07" integer_operations="9.97744e+06" float_operations="6.65162e+06" vector_operations="1.71434e+07" instructions="1.07146e+06" vector_instructions="437156" vector_accesses="624.018" chained_steps="145547" loads="1664.62" stores="1664.62" branches="332581" divergent_branches="166462" loops="831.453" serial_operations="20605" work_items="832" kernels="1" launches="1" split_bytes_up="6656" split_bytes_down="6656" touched_bytes="13312"/>
    <seconds>1.77724e-05 2.71136e-05 2.34924e-05 2.36788e-05 2.35938e-05 2.363e-05 2.37992e-05 2.38008e-05 2.40863e-05 2.66142e-05 2.41759e-05</seconds>
  </case>
  <case program="pendulum" size="42920">
    <counts operations="8.84367e+08" integer_operations="5.14701e+08" float_operations="3.43134e+08" vector_operations="8.84367e+08" instructions="5.52729e+07" vector_instructions="2.25513e+07" vector_accesses="32190.9" chained_steps="7.50827e+06" loads="85872" stores="85872" branches="1.71567e+07" divergent_branches="8.5872e+06" loops="42891.8" serial_operations="20605" work_items="42920" kernels="1" launches="1" split_bytes_up="343360" split_bytes_down="343360" touched_bytes="686720"/>
    <seconds>0.000888975 0.000913148 0.00081482 0.000705488 0.000618167 0.000505825 0.000404249 0.00030368 0.000205203 0.000103294 2.35869e-05</seconds>
  </case>
  <case program="perlin_noise" size="35x35">
    <counts operations="284235" integer_operations="78448.9" float_operations="94366" vector_operations="284235" instructions="4441.17" vector_instructions="20521.8" vector_accesses="1952.69" lane_accesses="29276.2" loads="59973.6" stores="1225.05" scattered_accesses="29276.2" serial_operations="232.029" work_items="1225" kernels="1" launches="1" split_bytes_up="1225" replicated_bytes_up="495.5" split_bytes_down="1225" touched_bytes="6414"/>
    <seconds>5.54616e-06 2.96377e-05 2.93322e-05 2.94852e-05 2.90314e-05 2.93609e-05 2.88836e-05 2.91472e-05 2.94348e-05 2.91909e-05 2.92926e-05</seconds>
  </case>
  <case program="perlin_noise" size="320x320">
    <counts operations="2.37571e+07" integer_operations="6.55696e+06" float_operations="7.88736e+06" vector_operations="2.37571e+07" instructions="371205" vector_instructions="1.71526e+06" vector_accesses="163211" lane_accesses="2.44698e+06" loads="5.01275e+06" stores="102393" scattered_accesses="2.44698e+06" serial_operations="232.003" work_items="102400" kernels="1" launches="1" split_bytes_up="102400" replicated_bytes_up="3488" split_bytes_down="102400" touched_bytes="232704"/>
    <seconds>8.91962e-05 9.58957e-05 7.44869e-05 6.58467e-05 5.61559e-05 4.38773e-05 3.55887e-05 2.86445e-05 2.85078e-05 3.16386e-05 2.80485e-05</seconds>
  </case>
  <case program="perlin_noise" size="8x8">
    <counts operations="14856" integer_operations="4100.26" float_operations="4932.19" vector_operations="14856" instructions="232.125" vector_instructions="1072.6" vector_accesses="102.061" lane_accesses="1530.17" loads="3134.62" stores="64.0294" scattered_accesses="1530.17" serial_operations="232.125" work_items="64" kernels="1" launches="1" split_bytes_up="64" replicated_bytes_up="212" split_bytes_down="64" touched_bytes="1824"/>
    <seconds>6.37747e-06 3.04012e-05 2.88817e-05 2.948e-05 2.97379e-05 2.94064e-05 2.90457e-05 2.90171e-05 2.91879e-05 2.94448e-05 2.91503e-05</seconds>
  </case>
  <case program="perlin_noise" size="73x73">
    <counts operations="1.2364e+06" integer_operations="341247" float_operations="410485" vector_operations="1.2364e+06" instructions="19318.8" vector_instructions="89268.2" vector_accesses="8494.08" lane_accesses="127349" loads="260881" stores="5328.89" scattered_accesses="127349" serial_operations="232.014" work_items="5329" kernels="1" launches="1" split_bytes_up="5329" replicated_bytes_up="894.5" split_bytes_down="5329" touched_bytes="17814"/>
    <seconds>8.79214e-06 4.0792e-05 3.27592e-05 3.00841e-05 2.99101e-05 2.99059e-05 2.97858e-05 2.97776e-05 2.98089e-05 3.01002e-05 3.0132e-05</seconds>
  </case>
  <case program="perlin_noise" size="672x672">
    <counts operations="1.04768e+08" integer_operations="2.8916e+07" float_operations="3.4783e+07" vector_operations="1.04768e+08" instructions="1.637e+06" vector_instructions="7.56426e+06" vector_accesses="719757" lane_accesses="1.07911e+07" loads="2.21061e+07" stores="451551" scattered_accesses="1.07911e+07" serial_operations="232.001" work_items="451584" kernels="1" launches="1" split_bytes_up="451584" replicated_bytes_up="7184" split_bytes_down="451584" touched_bytes="960640"/>
    <seconds>0.000391108 0.000413151 0.000352669 0.000329541 0.000271507 0.000225097 0.000170166 0.000125973 8.94172e-05 4.35554e-05 2.96819e-05</seconds>
  </case>
  <case program="perlin_noise" size="17x17">
    <counts operations="67065" integer_operations="18509.9" float_operations="22265.6" vector_operations="67065" instructions="1047.89" vector_instructions="4842.09" vector_accesses="460.737" lane_accesses="6907.7" loads="14150.7" stores="289.05" scattered_accesses="6907.7" serial_operations="232.059" work_items="289" kernels="1" launches="1" split_bytes_up="289" replicated_bytes_up="306.5" split_bytes_down="289" touched_bytes="3030"/>
    <seconds>5.30161e-06 2.965e-05 2.95767e-05 2.94683e-05 2.97229e-05 2.94183e-05 2.92922e-05 2.94744e-05 2.96232e-05 2.94152e-05 2.9254e-05</seconds>
  </case>
  <case program="perlin_noise" size="152x152">
    <counts operations="5.36028e+06" integer_operations="1.47944e+06" float_operations="1.77961e+06" vector_operations="5.36028e+06" instructions="83754.4" vector_instructions="387012" vector_accesses="36825.1" lane_accesses="552109" loads="1.13102e+06" stores="23102.8" scattered_accesses="552109" serial_operations="232.007" work_items="23104" kernels="1" launches="1" split_bytes_up="23104" replicated_bytes_up="1724" split_bytes_down="23104" touched_bytes="60000"/>
    <seconds>2.5346e-05 3.13746e-05 3.07231e-05 3.0907e-05 3.05746e-05 3.09857e-05 3.11502e-05 3.10574e-05 3.79524e-05 3.89878e-05 3.12933e-05</seconds>
  </case>
  <case program="perlin_noise" size="1400x1400">
    <counts operations="4.54721e+08" integer_operations="1.25503e+08" float_operations="1.50967e+08" vector_operations="4.54721e+08" instructions="7.10502e+06" vector_instructions="3.28309e+07" vector_accesses="3.12394e+06" lane_accesses="4.68363e+07" loads="9.59462e+07" stores="1.95985e+06" scattered_accesses="4.68363e+07" serial_operations="232.001" work_items="1.96e+06" kernels="1" launches="1" split_bytes_up="1.96e+06" replicated_bytes_up="14828" split_bytes_down="1.96e+06" touched_bytes="4.03862e+06"/>
    <seconds>0.00157715 0.00133956 0.00143804 0.00126028 0.00115184 0.0008891 0.000725079 0.000519584 0.00039565 0.000197894 4.37382e-05</seconds>
  </case>
  <case program="rank_2k_update" size="49x49">
    <counts operations="1.0733e+06" float_operations="477617" vector_operations="1.0733e+06" instructions="67081" vector_instructions="112696" vector_accesses="592.459" lane_accesses="178167" chained_steps="1846.07" loads="475470" stores="1180.63" scattered_accesses="237198" branches="118063" loops="1180.63" serial_operations="447.02" work_items="2401" kernels="1" launches="1" replicated_bytes_up="28812" split_bytes_down="9604" touched_bytes="38416"/>
    <seconds>1.13456e-05 3.38497e-05 2.4959e-05 2.49647e-05 2.48262e-05 2.51617e-05 2.48364e-05 2.48981e-05 2.50807e-05 2.49065e-05 2.47254e-05</seconds>
  </case>
  <case program="rank_2k_update" size="200x200">
    <counts operations="7.22402e+07" float_operations="3.21469e+07" vector_operations="7.22402e+07" instructions="4.51501e+06" vector_instructions="7.58522e+06" vector_accesses="39876.6" lane_accesses="1.19919e+07" chained_steps="124253" loads="3.20024e+07" stores="79464.2" scattered_accesses="1.59651e+07" branches="7.94642e+06" loops="79464.2" serial_operations="1806.01" work_items="40000" kernels="1" launches="1" replicated_bytes_up="480000" split_bytes_down="160000" touched_bytes="640000"/>
    <seconds>0.000504403 0.000476721 0.0004403 0.000424189 0.000368784 0.000307351 0.000229282 0.000169764 0.00011903 6.37413e-05 5.68732e-05</seconds>
  </case>
  <case program="rank_2k_update" size="19x19">
    <counts operations="63916" float_operations="28442.6" vector_operations="63916" instructions="3994.75" vector_instructions="6711.18" vector_accesses="35.2816" lane_accesses="10610.1" chained_steps="109.936" loads="28314.8" stores="70.3076" scattered_accesses="14125.4" branches="7030.76" loops="70.3076" serial_operations="177.053" work_items="361" kernels="1" launches="1" replicated_bytes_up="4332" split_bytes_down="1444" touched_bytes="5776"/>
    <seconds>3.51773e-06 2.58806e-05 2.34768e-05 2.34988e-05 2.33745e-05 2.32687e-05 2.80165e-05 3.08161e-05 3.07378e-05 2.51791e-05 2.33011e-05</seconds>
  </case>
  <case program="rank_2k_update" size="78x78">
    <counts operations="4.30755e+06" float_operations="1.91686e+06" vector_operations="4.30755e+06" instructions="269222" vector_instructions="452293" vector_accesses="2377.77" lane_accesses="715053" chained_steps="7408.99" loads="1.90824e+06" stores="4738.3" scattered_accesses="951969" branches="473830" loops="4738.3" serial_operations="708.013" work_items="6084" kernels="1" launches="1" replicated_bytes_up="73008" split_bytes_down="24336" touched_bytes="97344"/>
    <seconds>4.01099e-05 4.19573e-05 3.38989e-05 3.22697e-05 2.96973e-05 2.71842e-05 2.15884e-05 2.15996e-05 2.17032e-05 2.14997e-05 2.15331e-05</seconds>
  </case>
  <case program="rank_2k_update" size="320x320">
    <counts operations="2.95527e+08" float_operations="1.31509e+08" vector_operations="2.95527e+08" instructions="1.84704e+07" vector_instructions="3.10303e+07" vector_accesses="163131" lane_accesses="4.90574e+07" chained_steps="508306" loads="1.30918e+08" stores="325079" scattered_accesses="6.53114e+07" branches="3.25079e+07" loops="325079" serial_operations="2886" work_items="102400" kernels="1" launches="1" replicated_bytes_up="1.2288e+06" split_bytes_down="409600" touched_bytes="1.6384e+06"/>
    <seconds>0.00169365 0.00174523 0.00162372 0.00131011 0.00115536 0.000916297 0.00079489 0.000612689 0.000412888 0.000267806 0.000353907</seconds>
  </case>
  <case program="rank_2k_update" size="31x31">
    <counts operations="273916" float_operations="121893" vector_operations="273916" instructions="17119.8" vector_instructions="28761.2" vector_accesses="151.202" lane_accesses="45470.1" chained_steps="471.136" loads="121345" stores="301.308" scattered_accesses="60535.4" branches="30130.8" loops="301.308" serial_operations="285.032" work_items="961" kernels="1" launches="1" replicated_bytes_up="11532" split_bytes_down="3844" touched_bytes="15376"/>
    <seconds>3.47255e-06 2.89715e-05 2.54345e-05 2.40345e-05 2.42848e-05 2.53464e-05 2.43489e-05 2.39775e-05 2.35668e-05 2.35809e-05 2.35429e-05</seconds>
  </case>
  <case program="rank_2k_update" size="125x125">
    <counts operations="1.7672e+07" float_operations="7.86404e+06" vector_operations="1.7672e+07" instructions="1.1045e+06" vector_instructions="1.85556e+06" vector_accesses="9754.94" lane_accesses="2.93355e+06" chained_steps="30395.8" loads="7.8287e+06" stores="19439.2" scattered_accesses="3.90551e+06" branches="1.94392e+06" loops="19439.2" serial_operations="1131.01" work_items="15625" kernels="1" launches="1" replicated_bytes_up="187500" split_bytes_down="62500" touched_bytes="250000"/>
    <seconds>0.000105778 9.47158e-05 8.42758e-05 7.76451e-05 6.4393e-05 5.34464e-05 4.03168e-05 3.11401e-05 2.81179e-05 2.73911e-05 2.53997e-05</seconds>
  </case>
  <case program="rank_2k_update" size="12x12">
    <counts operations="16428" float_operations="7310.46" vector_operations="16428" instructions="1026.75" vector_instructions="1724.94" vector_accesses="9.06826" lane_accesses="2727.05" chained_steps="28.2562" loads="7277.6" stores="18.0708" scattered_accesses="3630.59" branches="1807.08" loops="18.0708" serial_operations="114.083" work_items="144" kernels="1" launches="1" replicated_bytes_up="1728" split_bytes_down="576" touched_bytes="2304"/>
    <seconds>2.89252e-06 2.36174e-05 2.31739e-05 2.28323e-05 2.27201e-05 2.28197e-05 2.27069e-05 2.28798e-05 2.28075e-05 2.28871e-05 2.31181e-05</seconds>
  </case>
  <case program="ray_triangle" size="4x4">
    <counts operations="104516" integer_operations="5121.28" float_operations="61455.4" slow_operations="3072.77" vector_operations="104516" instructions="6532.25" vector_instructions="3135.48" vector_divisions="192.309" vector_accesses="258.155" loads="10273.9" stores="15.9909" branches="2048.51" divergent_branches="1024.26" loops="15.9909" serial_operations="6532.25" work_items="16" kernels="1" launches="1" split_bytes_up="128" replicated_bytes_up="320" split_bytes_down="64" touched_bytes="2752"/>
    <seconds>4.06719e-06 7.96309e-06 3.22362e-05 2.7807e-05 2.52864e-05 2.55457e-05 2.52505e-05 2.51022e-05 2.49768e-05 2.50813e-05 2.5015e-05</seconds>
  </case>
  <case program="ray_triangle" size="37x37">
    <counts operations="8.94234e+06" integer_operations="438175" float_operations="5.2581e+06" slow_operations="262905" vector_operations="8.94234e+06" instructions="558897" vector_instructions="268270" vector_divisions="16453.9" vector_accesses="22087.6" loads="879033" stores="1368.18" branches="175270" divergent_branches="87635" loops="1368.18" serial_operations="6532.03" work_items="1369" kernels="1" launches="1" split_bytes_up="10952" replicated_bytes_up="320" split_bytes_down="5476" touched_bytes="18988"/>
    <seconds>9.49026e-06 3.12207e-05 3.08158e-05 3.49667e-05 3.07416e-05 3.22286e-05 3.07109e-05 3.07028e-05 2.65951e-05 3.06107e-05 2.60445e-05</seconds>
  </case>
  <case program="ray_triangle" size="336x336">
    <counts operations="7.37437e+08" integer_operations="3.61344e+07" float_operations="4.33613e+08" slow_operations="2.16806e+07" vector_operations="7.37437e+08" instructions="4.60898e+07" vector_instructions="2.21231e+07" vector_divisions="1.35688e+06" vector_accesses="1.82147e+06" loads="7.24901e+07" stores="112828" branches="1.44538e+07" divergent_branches="7.22688e+06" loops="112828" serial_operations="6532" work_items="112896" kernels="1" launches="1" split_bytes_up="903168" replicated_bytes_up="320" split_bytes_down="451584" touched_bytes="1.35731e+06"/>
    <seconds>0.000567758 0.000568081 0.000505416 0.000448482 0.000378107 0.000321963 0.000254425 0.000192939 0.000127758 6.39074e-05 4.09373e-05</seconds>
  </case>
  <case program="ray_triangle" size="8x8">
    <counts operations="418056" integer_operations="20484.7" float_operations="245817" slow_operations="12290.8" vector_operations="418056" instructions="26128.5" vector_instructions="12541.7" vector_divisions="769.223" vector_accesses="1032.6" loads="41094.9" stores="63.9626" branches="8193.9" divergent_branches="4096.95" loops="63.9626" serial_operations="6532.12" work_items="64" kernels="1" launches="1" split_bytes_up="512" replicated_bytes_up="320" split_bytes_down="256" touched_bytes="3328"/>
    <seconds>3.47571e-06 2.89299e-05 3.02006e-05 2.55586e-05 2.56762e-05 2.52972e-05 2.52768e-05 2.73895e-05 2.58795e-05 2.54599e-05 2.53613e-05</seconds>
  </case>
  <case program="ray_triangle" size="77x77">
    <counts operations="3.87283e+07" integer_operations="1.89769e+06" float_operations="2.27722e+07" slow_operations="1.13861e+06" vector_operations="3.87283e+07" instructions="2.42052e+06" vector_instructions="1.16185e+06" vector_divisions="71260.1" vector_accesses="95658.9" loads="3.80699e+06" stores="5925.43" branches="759075" divergent_branches="379537" loops="5925.43" serial_operations="6532.01" work_items="5929" kernels="1" launches="1" split_bytes_up="47432" replicated_bytes_up="320" split_bytes_down="23716" touched_bytes="73708"/>
    <seconds>2.78108e-05 3.07861e-05 2.8256e-05 2.45705e-05 2.48311e-05 2.54601e-05 2.47799e-05 2.47132e-05 2.51201e-05 2.49757e-05 2.51311e-05</seconds>
  </case>
  <case program="ray_triangle" size="704x704">
    <counts operations="3.23736e+09" integer_operations="1.58631e+08" float_operations="1.90357e+09" slow_operations="9.51785e+07" vector_operations="3.23736e+09" instructions="2.02335e+08" vector_instructions="9.71209e+07" vector_divisions="5.95675e+06" vector_accesses="7.99629e+06" loads="3.18233e+08" stores="495317" branches="6.34523e+07" divergent_branches="3.17262e+07" loops="495317" serial_operations="6532" work_items="495616" kernels="1" launches="1" split_bytes_up="3.96493e+06" replicated_bytes_up="320" split_bytes_down="1.98246e+06" touched_bytes="5.94995e+06"/>
    <seconds>0.00249094 0.00231715 0.00237162 0.00200564 0.00138659 0.00143161 0.00105663 0.000816639 0.000577542 0.000283841 0.00011965</seconds>
  </case>
  <case program="ray_triangle" size="18x18">
    <counts operations="2.11639e+06" integer_operations="103703" float_operations="1.24443e+06" slow_operations="62221.7" vector_operations="2.11639e+06" instructions="132274" vector_instructions="63491.6" vector_divisions="3894.15" vector_accesses="5227.47" loads="208041" stores="323.807" branches="41481.2" divergent_branches="20740.6" loops="323.807" serial_operations="6532.06" work_items="324" kernels="1" launches="1" split_bytes_up="2592" replicated_bytes_up="320" split_bytes_down="1296" touched_bytes="6448"/>
    <seconds>3.18859e-06 2.58273e-05 2.54211e-05 2.55304e-05 2.56142e-05 2.60987e-05 2.6237e-05 2.60442e-05 2.56394e-05 2.5743e-05 2.59397e-05</seconds>
  </case>
  <case program="ray_triangle" size="160x160">
    <counts operations="1.67219e+08" integer_operations="8.19375e+06" float_operations="9.8325e+07" slow_operations="4.91625e+06" vector_operations="1.67219e+08" instructions="1.04512e+07" vector_instructions="5.01658e+06" vector_divisions="307684" vector_accesses="413032" loads="1.64377e+07" stores="25584.6" branches="3.2775e+06" divergent_branches="1.63875e+06" loops="25584.6" serial_operations="6532.01" work_items="25600" kernels="1" launches="1" split_bytes_up="204800" replicated_bytes_up="320" split_bytes_down="102400" touched_bytes="309760"/>
    <seconds>0.000131826 0.000136374 0.00011848 0.000101088 8.85538e-05 6.58533e-05 5.673e-05 4.47049e-05 2.83341e-05 2.56627e-05 2.5931e-05</seconds>
  </case>
  <case program="sine_wave" size="9x9">
    <counts operations="275247" integer_operations="156891" float_operations="98538.4" slow_operations="1296.41" vector_operations="275247" instructions="17202.9" vector_instructions="6303.16" vector_divisions="80.9226" vector_accesses="247.998" chained_steps="1296.41" loads="2672.65" stores="324.791" branches="3880.98" divergent_branches="2592.83" loops="80.9226" serial_operations="3398.11" work_items="81" kernels="1" launches="1" split_bytes_up="324" replicated_bytes_up="4.5" split_bytes_down="1296" touched_bytes="1656"/>
    <seconds>2.48137e-06 2.63969e-05 2.73266e-05 2.45773e-05 2.48662e-05 2.4194e-05 2.70717e-05 2.5435e-05 2.44103e-05 2.44263e-05 2.41833e-05</seconds>
  </case>
  <case program="sine_wave" size="104x104">
    <counts operations="3.67529e+07" integer_operations="2.09491e+07" float_operations="1.31575e+07" slow_operations="173106" vector_operations="3.67529e+07" instructions="2.29705e+06" vector_instructions="841641" vector_divisions="10805.3" vector_accesses="33114.3" chained_steps="173106" loads="356870" stores="43368.4" branches="518216" divergent_branches="346212" loops="10805.3" serial_operations="3398.01" work_items="10816" kernels="1" launches="1" split_bytes_up="43264" replicated_bytes_up="52" split_bytes_down="173056" touched_bytes="216736"/>
    <seconds>2.11763e-05 2.36865e-05 2.2136e-05 2.25768e-05 2.30831e-05 2.34264e-05 2.1228e-05 2.15173e-05 2.11456e-05 2.30696e-05 2.13641e-05</seconds>
  </case>
  <case program="sine_wave" size="1200x1200">
    <counts operations="4.89312e+09" integer_operations="2.78908e+09" float_operations="1.75174e+09" slow_operations="2.30466e+07" vector_operations="4.89312e+09" instructions="3.0582e+08" vector_instructions="1.12052e+08" vector_divisions="1.43858e+06" vector_accesses="4.4087e+06" chained_steps="2.30466e+07" loads="4.75122e+07" stores="5.77388e+06" branches="6.8993e+07" divergent_branches="4.60932e+07" loops="1.43858e+06" serial_operations="3398" work_items="1.44e+06" kernels="1" launches="1" split_bytes_up="5.76e+06" replicated_bytes_up="600" split_bytes_down="2.304e+07" touched_bytes="2.88048e+07"/>
    <seconds>0.00232025 0.00239132 0.00246523 0.00220057 0.00182246 0.00150089 0.00121223 0.000876947 0.000619751 0.000386102 0.000427968</seconds>
  </case>
  <case program="sine_wave" size="20x20">
    <counts operations="1.35922e+06" integer_operations="774755" float_operations="486601" slow_operations="6401.93" vector_operations="1.35922e+06" instructions="84951.2" vector_instructions="31126.1" vector_divisions="399.611" vector_accesses="1224.66" chained_steps="6401.93" loads="13198" stores="1603.88" branches="19165" divergent_branches="12803.9" loops="399.611" serial_operations="3398.05" work_items="400" kernels="1" launches="1" split_bytes_up="1600" replicated_bytes_up="10" split_bytes_down="6400" touched_bytes="8080"/>
    <seconds>2.52174e-06 2.69001e-05 2.79207e-05 2.66247e-05 3.05298e-05 2.52294e-05 3.07559e-05 2.48107e-05 2.4585e-05 2.43494e-05 2.46348e-05</seconds>
  </case>
  <case program="sine_wave" size="232x232">
    <counts operations="1.82894e+08" integer_operations="1.0425e+08" float_operations="6.54761e+07" slow_operations="861432" vector_operations="1.82894e+08" instructions="1.14309e+07" vector_instructions="4.18828e+06" vector_divisions="53770.9" vector_accesses="164788" chained_steps="861432" loads="1.7759e+06" stores="215815" branches="2.57881e+06" divergent_branches="1.72286e+06" loops="53770.9" serial_operations="3398" work_items="53824" kernels="1" launches="1" split_bytes_up="215296" replicated_bytes_up="116" split_bytes_down="861184" touched_bytes="1.07741e+06"/>
    <seconds>0.000100978 0.00011343 9.88749e-05 8.26327e-05 7.03103e-05 6.02572e-05 5.01235e-05 3.57536e-05 3.17763e-05 2.89135e-05 2.59599e-05</seconds>
  </case>
  <case program="sine_wave" size="4x4">
    <counts operations="54372" integer_operations="30992" float_operations="19465.2" slow_operations="256.092" vector_operations="54372" instructions="3398.25" vector_instructions="1245.12" vector_divisions="15.9854" vector_accesses="48.9892" chained_steps="256.092" loads="527.952" stores="64.159" branches="766.645" divergent_branches="512.184" loops="15.9854" serial_operations="3398.25" work_items="16" kernels="1" launches="1" split_bytes_up="64" replicated_bytes_up="2" split_bytes_down="256" touched_bytes="336"/>
    <seconds>3.78939e-06 3.83716e-06 2.44154e-05 2.42581e-05 2.45723e-05 2.45423e-05 2.42931e-05 2.4552e-05 2.48924e-05 2.45898e-05 2.44349e-05</seconds>
  </case>
  <case program="sine_wave" size="46x46">
    <counts operations="7.19021e+06" integer_operations="4.09842e+06" float_operations="2.5741e+06" slow_operations="33865.9" vector_operations="7.19021e+06" instructions="449388" vector_instructions="164656" vector_divisions="2113.92" vector_accesses="6478.38" chained_steps="33865.9" loads="69817" stores="8484.45" branches="101382" divergent_branches="67731.8" loops="2113.92" serial_operations="3398.02" work_items="2116" kernels="1" launches="1" split_bytes_up="8464" replicated_bytes_up="23" split_bytes_down="33856" touched_bytes="42504"/>
    <seconds>4.58151e-06 3.15921e-05 2.78765e-05 2.48446e-05 2.4786e-05 2.52101e-05 2.54713e-05 2.70281e-05 2.62876e-05 2.48496e-05 2.45919e-05</seconds>
  </case>
  <case program="sine_wave" size="528x528">
    <counts operations="9.47309e+08" integer_operations="5.39966e+08" float_operations="3.39136e+08" slow_operations="4.46182e+06" vector_operations="9.47309e+08" instructions="5.92068e+07" vector_instructions="2.16934e+07" vector_divisions="278509" vector_accesses="853525" chained_steps="4.46182e+06" loads="9.19837e+06" stores="1.11782e+06" branches="1.33571e+07" divergent_branches="8.92365e+06" loops="278509" serial_operations="3398" work_items="278784" kernels="1" launches="1" split_bytes_up="1.11514e+06" replicated_bytes_up="264" split_bytes_down="4.46054e+06" touched_bytes="5.57779e+06"/>
    <seconds>0.000469583 0.00050637 0.000490584 0.00041984 0.000308072 0.000294905 0.000239834 0.000170686 0.00012502 7.65776e-05 8.46124e-05</seconds>
  </case>
  <case program="sobel_filter" size="70x70">
    <counts operations="749770" integer_operations="332898" float_operations="39213" slow_operations="19569" vector_operations="749770" instructions="46860.6" vector_instructions="20543.7" vector_divisions="1222.13" vector_accesses="3059.06" loads="156702" stores="19569" serial_operations="153.014" work_items="4900" kernels="1" launches="1" split_bytes_up="19600" split_bytes_down="19600" touched_bytes="39200"/>
    <seconds>2.33426e-06 2.85333e-05 2.67023e-05 2.6768e-05 2.52936e-05 2.34983e-05 2.31415e-05 2.33969e-05 2.34616e-05 2.35113e-05 2.32155e-05</seconds>
  </case>
  <case program="sobel_filter" size="640x640">
    <counts operations="6.26694e+07" integer_operations="2.78252e+07" float_operations="3.27761e+06" slow_operations="1.63567e+06" vector_operations="6.26694e+07" instructions="3.91684e+06" vector_instructions="1.71714e+06" vector_divisions="102151" vector_accesses="255691" loads="1.30979e+07" stores="1.63567e+06" serial_operations="153.002" work_items="409600" kernels="1" launches="1" split_bytes_up="1.6384e+06" split_bytes_down="1.6384e+06" touched_bytes="3.2768e+06"/>
    <seconds>4.64587e-05 4.78855e-05 4.28147e-05 3.90622e-05 3.51616e-05 3.09726e-05 3.41786e-05 3.32259e-05 3.05456e-05 3.34123e-05 3.67397e-05</seconds>
  </case>
  <case program="sobel_filter" size="16x16">
    <counts operations="39184" integer_operations="17397.7" float_operations="2049.32" slow_operations="1022.7" vector_operations="39184" instructions="2449" vector_instructions="1073.64" vector_divisions="63.8699" vector_accesses="159.871" loads="8189.46" stores="1022.7" serial_operations="153.062" work_items="256" kernels="1" launches="1" split_bytes_up="1024" split_bytes_down="1024" touched_bytes="2048"/>
    <seconds>3.47075e-06 2.27548e-05 2.32357e-05 2.23711e-05 2.28933e-05 2.27681e-05 2.27703e-05 2.28138e-05 2.30656e-05 2.27456e-05 2.27396e-05</seconds>
  </case>
  <case program="sobel_filter" size="144x144">
    <counts operations="3.17275e+06" integer_operations="1.4087e+06" float_operations="165935" slow_operations="82808.8" vector_operations="3.17275e+06" instructions="198297" vector_instructions="86933.4" vector_divisions="5171.59" vector_accesses="12944.8" loads="663105" stores="82808.8" serial_operations="153.007" work_items="20736" kernels="1" launches="1" split_bytes_up="82944" split_bytes_down="82944" touched_bytes="165888"/>
    <seconds>3.79342e-06 1.96649e-05 1.98745e-05 2.21894e-05 1.82921e-05 1.97287e-05 2.46503e-05 2.16193e-05 1.95682e-05 2.02771e-05 2.02985e-05</seconds>
  </case>
  <case program="sobel_filter" size="1336x1336">
    <counts operations="2.7309e+08" integer_operations="1.21252e+08" float_operations="1.42826e+07" slow_operations="7.12766e+06" vector_operations="2.7309e+08" instructions="1.70682e+07" vector_instructions="7.48268e+06" vector_divisions="445137" vector_accesses="1.11421e+06" loads="5.70759e+07" stores="7.12766e+06" serial_operations="153.001" work_items="1.7849e+06" kernels="1" launches="1" split_bytes_up="7.13958e+06" split_bytes_down="7.13958e+06" touched_bytes="1.42792e+07"/>
    <seconds>0.000195486 0.000208438 0.000195267 0.000180517 0.000146086 0.000127187 0.000101397 0.00010496 0.000119398 0.000132643 0.000145894</seconds>
  </case>
  <case program="sobel_filter" size="33x33">
    <counts operations="166650" integer_operations="73992.6" float_operations="8715.79" slow_operations="4349.57" vector_operations="166650" instructions="10415.6" vector_instructions="4566.21" vector_divisions="271.639" vector_accesses="679.932" loads="34829.9" stores="4349.57" serial_operations="153.03" work_items="1089" kernels="1" launches="1" split_bytes_up="4356" split_bytes_down="4356" touched_bytes="8712"/>
    <seconds>2.80192e-06 2.43813e-05 2.67266e-05 2.6777e-05 2.30315e-05 2.25605e-05 2.27556e-05 2.25863e-05 2.28227e-05 2.27599e-05 2.29117e-05</seconds>
  </case>
  <case program="sobel_filter" size="304x304">
    <counts operations="1.414e+07" integer_operations="6.27814e+06" float_operations="739519" slow_operations="369053" vector_operations="1.414e+07" instructions="883747" vector_instructions="387435" vector_divisions="23048.1" vector_accesses="57691" loads="2.95525e+06" stores="369053" serial_operations="153.003" work_items="92416" kernels="1" launches="1" split_bytes_up="369664" split_bytes_down="369664" touched_bytes="739328"/>
    <seconds>1.22495e-05 2.5186e-05 2.61019e-05 2.32242e-05 2.50424e-05 2.25731e-05 2.58359e-05 2.9242e-05 2.95717e-05 2.95657e-05 2.99483e-05</seconds>
  </case>
  <case program="sobel_filter" size="2800x2800">
    <counts operations="1.19952e+09" integer_operations="5.32588e+08" float_operations="6.2735e+07" slow_operations="3.13075e+07" vector_operations="1.19952e+09" instructions="7.49702e+07" vector_instructions="3.28669e+07" vector_divisions="1.95522e+06" vector_accesses="4.89405e+06" loads="2.507e+08" stores="3.13075e+07" serial_operations="153" work_items="7.84e+06" kernels="1" launches="1" split_bytes_up="3.136e+07" split_bytes_down="3.136e+07" touched_bytes="6.272e+07"/>
    <seconds>0.000852456 0.000782896 0.000773969 0.000697041 0.000581697 0.000499195 0.000380795 0.000441716 0.000503114 0.00056427 0.000622009</seconds>
  </case>
  <case program="sparse_multiply" size="2168">
    <counts operations="1.74307e+06" integer_operations="434025" float_operations="216141" vector_operations="1.74307e+06" instructions="108942" vector_instructions="217884" vector_accesses="270.176" lane_accesses="1.30382e+06" chained_steps="13543.7" loads="869793" stores="2161.41" scattered_accesses="869793" branches="216141" divergent_branches="216141" loops="2161.41" unknown_loops="2161.41" unknown_operations="1.73436e+06" serial_operations="804" work_items="2168" kernels="1" launches="1" replicated_bytes_up="12896.5" split_bytes_down="8672" touched_bytes="51140"/>
    <seconds>8.60954e-06 2.93236e-05 3.49009e-05 2.82548e-05 2.91399e-05 2.83933e-05 2.85157e-05 2.86122e-05 2.83166e-05 2.84653e-05 2.75212e-05</seconds>
  </case>
  <case program="sparse_multiply" size="147136">
    <counts operations="1.18297e+08" integer_operations="2.9456e+07" float_operations="1.46689e+07" vector_operations="1.18297e+08" instructions="7.39358e+06" vector_instructions="1.47872e+07" vector_accesses="18336.1" lane_accesses="8.84864e+07" chained_steps="919170" loads="5.90304e+07" stores="146689" scattered_accesses="5.90304e+07" branches="1.46689e+07" divergent_branches="1.46689e+07" loops="146689" unknown_loops="146689" unknown_operations="1.17706e+08" serial_operations="804" work_items="147136" kernels="1" launches="1" split_bytes_up="588544" replicated_bytes_up="4224.5" split_bytes_down="588544" touched_bytes="1.21088e+06"/>
    <seconds>0.000539456 0.000572442 0.000473454 0.000385164 0.000325993 0.000279597 0.000225922 0.00016888 0.000117474 6.4781e-05 4.03638e-05</seconds>
  </case>
  <case program="sparse_multiply" size="128">
    <counts operations="102912" integer_operations="25625.1" float_operations="12761.1" vector_operations="102912" instructions="6432" vector_instructions="12864" vector_accesses="15.9514" lane_accesses="76978.2" chained_steps="799.626" loads="51353.1" stores="127.611" scattered_accesses="51353.1" branches="12761.1" divergent_branches="12761.1" loops="127.611" unknown_loops="127.611" unknown_operations="102397" serial_operations="804" work_items="128" kernels="1" launches="1" replicated_bytes_up="4736.5" split_bytes_down="512" touched_bytes="34820"/>
    <seconds>8.71909e-06 2.8884e-05 2.88939e-05 3.14116e-05 2.92228e-05 4.01184e-05 3.07853e-05 2.98969e-05 2.88208e-05 3.01649e-05 2.82561e-05</seconds>
  </case>
  <case program="sparse_multiply" size="8848">
    <counts operations="7.11379e+06" integer_operations="1.77133e+06" float_operations="882110" vector_operations="7.11379e+06" instructions="444612" vector_instructions="889224" vector_accesses="1102.64" lane_accesses="5.32112e+06" chained_steps="55274.2" loads="3.54978e+06" stores="8821.1" scattered_accesses="3.54978e+06" branches="882110" divergent_branches="882110" loops="8821.1" unknown_loops="8821.1" unknown_operations="7.07822e+06" serial_operations="804" work_items="8848" kernels="1" launches="1" replicated_bytes_up="39616.5" split_bytes_down="35392" touched_bytes="104580"/>
    <seconds>3.48916e-05 3.59379e-05 3.39219e-05 3.4115e-05 3.60147e-05 3.54256e-05 2.96884e-05 2.89654e-05 2.60727e-05 2.59604e-05 2.53906e-05</seconds>
  </case>
  <case program="sparse_multiply" size="600000">
    <counts operations="4.824e+08" integer_operations="1.20118e+08" float_operations="5.98176e+07" vector_operations="4.824e+08" instructions="3.015e+07" vector_instructions="6.03e+07" vector_accesses="74772" lane_accesses="3.60835e+08" chained_steps="3.74825e+06" loads="2.40718e+08" stores="598176" scattered_accesses="2.40718e+08" branches="5.98176e+07" divergent_branches="5.98176e+07" loops="598176" unknown_loops="598176" unknown_operations="4.79988e+08" serial_operations="804" work_items="600000" kernels="1" launches="1" split_bytes_up="2.4e+06" replicated_bytes_up="4224.5" split_bytes_down="2.4e+06" touched_bytes="4.8338e+06"/>
    <seconds>0.00186709 0.00201163 0.00175571 0.00150079 0.00131004 0.00113589 0.00089557 0.0006892 0.000461976 0.000240747 5.79642e-05</seconds>
  </case>
  <case program="sparse_multiply" size="536">
    <counts operations="430944" integer_operations="107305" float_operations="53437.1" vector_operations="430944" instructions="26934" vector_instructions="53868" vector_accesses="66.7963" lane_accesses="322346" chained_steps="3348.43" loads="215041" stores="534.371" scattered_accesses="215041" branches="53437.1" divergent_branches="53437.1" loops="534.371" unknown_loops="534.371" unknown_operations="428789" serial_operations="804" work_items="536" kernels="1" launches="1" replicated_bytes_up="6368.5" split_bytes_down="2144" touched_bytes="38084"/>
    <seconds>2.66298e-06 2.90302e-05 3.5024e-05 2.94871e-05 2.87438e-05 2.8358e-05 2.83147e-05 2.82633e-05 2.81879e-05 2.81773e-05 3.19697e-05</seconds>
  </case>
  <case program="sparse_multiply" size="36080">
    <counts operations="2.90083e+07" integer_operations="7.22307e+06" float_operations="3.59703e+06" vector_operations="2.90083e+07" instructions="1.81302e+06" vector_instructions="3.62604e+06" vector_accesses="4496.29" lane_accesses="2.16982e+07" chained_steps="225395" loads="1.44752e+07" stores="35970.3" scattered_accesses="1.44752e+07" branches="3.59703e+06" divergent_branches="3.59703e+06" loops="35970.3" unknown_loops="35970.3" unknown_operations="2.88633e+07" serial_operations="804" work_items="36080" kernels="1" launches="1" replicated_bytes_up="148544" split_bytes_down="144320" touched_bytes="322436"/>
    <seconds>0.000140728 0.000151357 0.000133812 0.000109632 9.77173e-05 8.47844e-05 6.38215e-05 4.84144e-05 3.36449e-05 3.319e-05 2.76571e-05</seconds>
  </case>
  <case program="sparse_multiply" size="32">
    <counts operations="25728" integer_operations="6406.27" float_operations="3190.27" vector_operations="25728" instructions="1608" vector_instructions="3216" vector_accesses="3.98784" lane_accesses="19244.5" chained_steps="199.907" loads="12838.3" stores="31.9027" scattered_accesses="12838.3" branches="3190.27" divergent_branches="3190.27" loops="31.9027" unknown_loops="31.9027" unknown_operations="25599.4" serial_operations="804" work_items="32" kernels="1" launches="1" replicated_bytes_up="4352.5" split_bytes_down="128" touched_bytes="34052"/>
    <seconds>3.11539e-06 3.89328e-05 3.98687e-05 3.94047e-05 3.1119e-05 3.24298e-05 2.92833e-05 2.94776e-05 2.91513e-05 2.89568e-05 2.88232e-05</seconds>
  </case>
  <case program="transfer" size="8000">
    <counts operations="24000" vector_operations="24000" instructions="1500" vector_accesses="1500" loads="7992" stores="7992" serial_operations="3" work_items="8000" kernels="1" launches="1" split_bytes_up="32000" split_bytes_down="32000" touched_bytes="64000"/>
    <seconds>2.1282e-06 2.83585e-05 2.97604e-05 2.33783e-05 2.49402e-05 2.34086e-05 2.39782e-05 3.0299e-05 3.36055e-05 3.16866e-05 2.44431e-05</seconds>
  </case>
  <case program="transfer" size="154456">
    <counts operations="463368" vector_operations="463368" instructions="28960.5" vector_accesses="28960.5" loads="154302" stores="154302" serial_operations="3" work_items="154456" kernels="1" launches="1" split_bytes_up="617824" split_bytes_down="617824" touched_bytes="1.23565e+06"/>
    <seconds>4.45943e-06 2.47627e-05 2.46861e-05 2.26446e-05 2.25182e-05 2.6224e-05 2.62483e-05 2.26289e-05 2.32285e-05 2.24862e-05 2.34959e-05</seconds>
  </case>
  <case program="transfer" size="2982072">
    <counts operations="8.94622e+06" vector_operations="8.94622e+06" instructions="559138" vector_accesses="559138" loads="2.97909e+06" stores="2.97909e+06" serial_operations="3" work_items="2.98207e+06" kernels="1" launches="1" split_bytes_up="1.19283e+07" split_bytes_down="1.19283e+07" touched_bytes="2.38566e+07"/>
    <seconds>8.3894e-05 8.41314e-05 7.26674e-05 7.64408e-05 0.000100126 0.000123282 0.000146877 0.000170669 0.000194161 0.000217718 0.000241148</seconds>
  </case>
  <case program="transfer" size="21464">
    <counts operations="64392" vector_operations="64392" instructions="4024.5" vector_accesses="4024.5" loads="21442.5" stores="21442.5" serial_operations="3" work_items="21464" kernels="1" launches="1" split_bytes_up="85856" split_bytes_down="85856" touched_bytes="171712"/>
    <seconds>3.75523e-06 1.89345e-05 2.00072e-05 1.79763e-05 2.01433e-05 1.84632e-05 1.89704e-05 2.09412e-05 1.97118e-05 2.05139e-05 2.15923e-05</seconds>
  </case>
  <case program="transfer" size="414360">
    <counts operations="1.24308e+06" vector_operations="1.24308e+06" instructions="77692.5" vector_accesses="77692.5" loads="413946" stores="413946" serial_operations="3" work_items="414360" kernels="1" launches="1" split_bytes_up="1.65744e+06" split_bytes_down="1.65744e+06" touched_bytes="3.31488e+06"/>
    <seconds>1.074e-05 2.8433e-05 2.30146e-05 2.26526e-05 2.63259e-05 2.94176e-05 2.62652e-05 3.10195e-05 3.13814e-05 3.39314e-05 3.72067e-05</seconds>
  </case>
  <case program="transfer" size="8000000">
    <counts operations="2.4e+07" vector_operations="2.4e+07" instructions="1.5e+06" vector_accesses="1.5e+06" loads="7.992e+06" stores="7.992e+06" serial_operations="3" work_items="8e+06" kernels="1" launches="1" split_bytes_up="3.2e+07" split_bytes_down="3.2e+07" touched_bytes="6.4e+07"/>
    <seconds>0.000282305 0.000373008 0.000299309 0.000258559 0.000258526 0.000321791 0.00038414 0.000446456 0.000510105 0.000572682 0.00063436</seconds>
  </case>
  <case program="transfer" size="57576">
    <counts operations="172728" vector_operations="172728" instructions="10795.5" vector_accesses="10795.5" loads="57518.4" stores="57518.4" serial_operations="3" work_items="57576" kernels="1" launches="1" split_bytes_up="230304" split_bytes_down="230304" touched_bytes="460608"/>
    <seconds>2.9762e-06 1.94749e-05 1.76703e-05 1.93803e-05 2.36584e-05 2.11228e-05 2.10317e-05 2.12658e-05 2.15009e-05 2.15151e-05 2.15191e-05</seconds>
  </case>
  <case program="transfer" size="1111600">
    <counts operations="3.3348e+06" vector_operations="3.3348e+06" instructions="208425" vector_accesses="208425" loads="1.11049e+06" stores="1.11049e+06" serial_operations="3" work_items="1.1116e+06" kernels="1" launches="1" split_bytes_up="4.4464e+06" split_bytes_down="4.4464e+06" touched_bytes="8.8928e+06"/>
    <seconds>2.86762e-05 3.13504e-05 3.18425e-05 3.16032e-05 3.96307e-05 4.87197e-05 5.78699e-05 6.67922e-05 7.56829e-05 8.42632e-05 9.29093e-05</seconds>
  </case>
  <case program="vector_add" size="10728">
    <counts operations="53640" float_operations="10728" vector_operations="53640" instructions="3352.5" vector_instructions="7402.32" vector_accesses="4023" loads="21456" stores="10728" serial_operations="5" work_items="10728" kernels="1" launches="1" split_bytes_up="85824" split_bytes_down="42912" touched_bytes="128736"/>
    <seconds>3.05478e-06 1.92645e-05 1.9596e-05 1.78861e-05 1.78088e-05 1.74571e-05 1.74493e-05 1.76404e-05 1.76247e-05 1.77266e-05 1.79372e-05</seconds>
  </case>
  <case program="vector_add" size="207176">
    <counts operations="1.03588e+06" float_operations="207176" vector_operations="1.03588e+06" instructions="64742.5" vector_instructions="142951" vector_accesses="77691" loads="414352" stores="207176" serial_operations="5" work_items="207176" kernels="1" launches="1" split_bytes_up="1.65741e+06" split_bytes_down="828704" touched_bytes="2.48611e+06"/>
    <seconds>6.54573e-06 2.19623e-05 2.17529e-05 2.41257e-05 2.19083e-05 2.29372e-05 2.8915e-05 2.62721e-05 2.82105e-05 3.12628e-05 3.42098e-05</seconds>
  </case>
  <case program="vector_add" size="4000000">
    <counts operations="2e+07" float_operations="4e+06" vector_operations="2e+07" instructions="1.25e+06" vector_instructions="2.76e+06" vector_accesses="1.5e+06" loads="8e+06" stores="4e+06" serial_operations="5" work_items="4e+06" kernels="1" launches="1" split_bytes_up="3.2e+07" split_bytes_down="1.6e+07" touched_bytes="4.8e+07"/>
    <seconds>0.000154374 0.000154302 0.000157476 0.000184308 0.000240699 0.000300662 0.000360358 0.000419518 0.000478577 0.000538227 0.000598181</seconds>
  </case>
  <case program="vector_add" size="28784">
    <counts operations="143920" float_operations="28784" vector_operations="143920" instructions="8995" vector_instructions="19861" vector_accesses="10794" loads="57568" stores="28784" serial_operations="5" work_items="28784" kernels="1" launches="1" split_bytes_up="230272" split_bytes_down="115136" touched_bytes="345408"/>
    <seconds>2.43145e-06 2.22029e-05 1.77538e-05 1.80339e-05 1.92664e-05 1.92123e-05 2.07971e-05 2.10041e-05 2.14744e-05 2.15591e-05 2.17592e-05</seconds>
  </case>
  <case program="vector_add" size="555800">
    <counts operations="2.779e+06" float_operations="555800" vector_operations="2.779e+06" instructions="173688" vector_instructions="383502" vector_accesses="208425" loads="1.1116e+06" stores="555800" serial_operations="5" work_items="555800" kernels="1" launches="1" split_bytes_up="4.4464e+06" split_bytes_down="2.2232e+06" touched_bytes="6.6696e+06"/>
    <seconds>1.93349e-05 2.43809e-05 2.50647e-05 2.8558e-05 3.66346e-05 4.47276e-05 5.29282e-05 6.11814e-05 6.9644e-05 7.79629e-05 8.62827e-05</seconds>
  </case>
  <case program="vector_add" size="4000">
    <counts operations="20000" float_operations="4000" vector_operations="20000" instructions="1250" vector_instructions="2760" vector_accesses="1500" loads="8000" stores="4000" serial_operations="5" work_items="4000" kernels="1" launches="1" split_bytes_up="32000" split_bytes_down="16000" touched_bytes="48000"/>
    <seconds>1.91472e-06 2.33816e-05 2.35122e-05 2.28503e-05 2.30969e-05 2.30758e-05 2.33523e-05 2.35632e-05 2.38238e-05 2.41543e-05 2.41997e-05</seconds>
  </case>
  <case program="vector_add" size="77224">
    <counts operations="386120" float_operations="77224" vector_operations="386120" instructions="24132.5" vector_instructions="53284.6" vector_accesses="28959" loads="154448" stores="77224" serial_operations="5" work_items="77224" kernels="1" launches="1" split_bytes_up="617792" split_bytes_down="308896" touched_bytes="926688"/>
    <seconds>3.3981e-06 1.82339e-05 2.06091e-05 2.13312e-05 2.50007e-05 2.6746e-05 2.14345e-05 2.26127e-05 2.13811e-05 2.1806e-05 2.19784e-05</seconds>
  </case>
  <case program="vector_add" size="1491040">
    <counts operations="7.4552e+06" float_operations="1.49104e+06" vector_operations="7.4552e+06" instructions="465950" vector_instructions="1.02882e+06" vector_accesses="559140" loads="2.98208e+06" stores="1.49104e+06" serial_operations="5" work_items="1.49104e+06" kernels="1" launches="1" split_bytes_up="1.19283e+07" split_bytes_down="5.96416e+06" touched_bytes="1.78925e+07"/>
    <seconds>5.71079e-05 6.50439e-05 5.85807e-05 7.04835e-05 9.19447e-05 0.000114137 0.00013624 0.00015858 0.000180528 0.000202659 0.000224894</seconds>
  </case>
  <case program="linear_regression" size="4000000">
    <counts operations="1.01388e+08" integer_operations="62723.3" double_operations="4.02728e+07" vector_operations="1.01388e+08" instructions="6.33677e+06" vector_instructions="9.19803e+06" vector_accesses="7.06683e+06" lane_accesses="498823" chained_steps="1.00258e+06" loads="2.42568e+07" stores="1.62659e+07" scattered_accesses="249905" branches="1.62488e+07" divergent_branches="249905" loops="249905" serial_operations="803.062" work_items="4.06251e+06" kernels="2" launches="2" waits="1" split_bytes_up="3.2e+07" split_bytes_down="2.00038e+06" touched_bytes="2.9e+08"/>
    <seconds>0.00257658 0.00240138 0.00196656 0.00161984 0.00134592 0.00106066 0.000807292 0.000575523 0.00186347 0.000491191 0.000561798</seconds>
  </case>
</profile>
