"""From several files to one variant: following `extends`, then `set`, `replace` and `drop`."""
