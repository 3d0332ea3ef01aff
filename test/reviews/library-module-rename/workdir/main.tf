variable "opening" {
  default = { weekdays = "09:00", saturday = "11:30" }
}

module "catalogue" {
  source = "./service"
  name   = "catalogue"
  port   = 8080
}

module "loans" {
  source = "./service"
  name   = "loans"
  port   = 8081
}

resource "local_file" "proxy" {
  filename = "out/proxy.yaml"
  content  = yamlencode({ routes = [module.catalogue.route, module.loans.route] })
}

resource "local_file" "hours" {
  filename = "out/hours.json"
  content  = jsonencode(var.opening)
}

resource "terraform_data" "door" {
  input = "unlock at ${var.opening.saturday} on Saturdays"
}
