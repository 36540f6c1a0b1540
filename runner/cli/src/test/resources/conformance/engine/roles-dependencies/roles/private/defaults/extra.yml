spare: extra
