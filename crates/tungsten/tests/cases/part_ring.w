import imports;                 // error: import-cycle
