team    = "checkout"
regions = ["east", "north", "west"]
