hidden: extra
