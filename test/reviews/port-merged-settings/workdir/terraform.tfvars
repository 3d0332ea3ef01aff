owner = "harbour"
ha = true
secret = "heron-Cello-5540-sedge"
