// What a scanner can say to a till, besides prices.

message coupon(sp off); // take this much off
message flush();        // the basket is complete
