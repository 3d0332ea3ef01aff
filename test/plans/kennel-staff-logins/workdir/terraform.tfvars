logins = { groomer = "Spaniel-Thistle-5512", walker = "Lurcher-Bramble-8841" }
