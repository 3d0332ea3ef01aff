resource "terraform_data" "hall" {}

resource "terraform_data" "programme" {
  input = module.parts.title
}

resource "terraform_data" "poster" {
  input = terraform_data.programme.output
}

module "parts" {
  source     = "./modules/parts"
  depends_on = [terraform_data.hall, terraform_data.poster]
}
