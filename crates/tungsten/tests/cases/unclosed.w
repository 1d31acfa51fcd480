xp a = "never closed;           // error: unclosed-text
xp b;
xp c; /* nor is this            // error: unclosed-comment
