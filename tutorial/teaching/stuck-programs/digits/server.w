// Says how many binary digits a number has.

u32 socket ask, reply;

main {
    forever dispatch(ask) {
        wavelet(u32 number) {
            u32 rest = number;
            u32 digits = 1;
            while (rest != 1) {
                rest <- rest >> 1;
                digits += 1;
            }
            reply[] <- digits;
        }
    }
}
