// Calls stations 1, 2 and 3, and notes their replies.
// A call is a station's number. A reply is negative.

sp socket tx, rx;

sp replies[n=3];

main {
    ∀id in [1, 4) {
        sp message = id;
        // Like a station, it passes calls on.
        while (message > 0) {
            tx[] <- message;
            message <- rx[];
        }
        replies[id-1] <- -message;
    }
}
