branches = {
  harbour = { ovens = 2, tier = "large" }
  market  = { ovens = 4, tier = "large" }
  quay    = { ovens = 1, tier = "small" }
  station = { ovens = 2, tier = "small" }
}
