db_password = "cedar-Trumpet-7254-fern"
region      = "north"
