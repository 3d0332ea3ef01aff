heated = false
