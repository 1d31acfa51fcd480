function fill() { row.cells[1][3] <- random(9); }
function chekc() { require(0, "never tested"); } // warning: unused-function
