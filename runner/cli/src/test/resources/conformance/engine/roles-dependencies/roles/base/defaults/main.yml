base_default: base
shade: base default
