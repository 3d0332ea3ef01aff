resource "terraform_data" "die" {}

resource "terraform_data" "ledger" {
  triggers_replace = terraform_data.die.id

  lifecycle {
    prevent_destroy = true
  }
}
