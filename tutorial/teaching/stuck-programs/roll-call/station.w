// Replies to its own number, and passes on the rest.

xp param ID;
sp socket tx, rx;

sp reading[n=1];

main {
    forever {
        sp message = rx[];
        if (message == ID) message <- -reading[0];
        tx[] <- message;
    }
}
