xp param K;
sp socket tx;
message flush(), scale(sp by);
sp even[4] = {1, 2, 3, 4}, odd[4], old[4], total;
iterator back = lap in [0, ∞) i in [0, 4) even[3 - i];
stream from, to;
struct p { sp x; union { u32 bits; wv halves; }; } v[2];

main {
    old.base <- even.base;
    ∀i in [0, 4) odd[i] <- old[i] * K;
    ∀i in [0, 4) total = ∑ odd[i] * back[];
    u64 handle = back;
    from <- handle;
    handle <- tx;
    to <- handle;
    ∀i in [0, 4) to[] <- (sp) from[];
    v[1].x <- total;
    v[0] <- v[1];
    tx[] <- scale(v[0].x);
    back.len = 3;
    tx[] <- back[];
    tx[] <- flush();
}
