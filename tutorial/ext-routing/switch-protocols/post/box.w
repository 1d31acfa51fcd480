// Keeps whatever comes.

xp param LETTERS;

sp socket mail;

sp got[n=LETTERS];
xp count;

main {
    forever dispatch(mail) {
        wavelet(sp letter) {
            got[count] <- letter;
            count += 1;
        }
    }
}
