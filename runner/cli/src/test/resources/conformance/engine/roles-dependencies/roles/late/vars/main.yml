late_var: late
