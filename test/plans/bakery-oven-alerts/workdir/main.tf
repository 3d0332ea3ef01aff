resource "terraform_data" "pager" {
  input = "night-shift"
}

module "deck" {
  source = "./modules/oven"
  pager  = "day-shift"
}

module "rack" {
  source = "./modules/oven"
  pager  = terraform_data.pager.output
}
