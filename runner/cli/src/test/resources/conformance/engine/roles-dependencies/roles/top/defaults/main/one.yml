shade: top default
