struct S0 { int a; }
struct S1 { S0 a; S0 b; S0[2] c; S0 d; }
struct S2 { S1 a; S1 b; S1[2] c; S1 d; }
struct S3 { S2 a; S2 b; S2[2] c; S2 d; }
struct S4 { S3 a; S3 b; S3[2] c; S3 d; }
struct S5 { S4 a; S4 b; S4[2] c; S4 d; }
struct S6 { S5 a; S5 b; S5[2] c; S5 d; }
struct S7 { S6 a; S6 b; S6[2] c; S6 d; }
struct S8 { S7 a; S7 b; S7[2] c; S7 d; }
struct S9 { S8 a; S8 b; S8[2] c; S8 d; }
struct S10 { S9 a; S9 b; S9[2] c; S9 d; }
struct S11 { S10 a; S10 b; S10[2] c; S10 d; }
struct S12 { S11 a; S11 b; S11[2] c; S11 d; }
struct S13 { S12 a; S12 b; S12[2] c; S12 d; }
struct S14 { S13 a; S13 b; S13[2] c; S13 d; }
struct S15 { S14 a; S14 b; S14[2] c; S14 d; }
struct S16 { S15 a; S15 b; S15[2] c; S15 d; }

S16 -> S16 pipeline Main { add Identity<S16>; }
