"""From several systems' labels to one."""
