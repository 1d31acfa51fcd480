wide param BIG;
sp plane[BIG][BIG];             // error: memory-exceeded
