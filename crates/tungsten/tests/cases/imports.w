import part_ring;
import part_tool;               // error: missing-file
