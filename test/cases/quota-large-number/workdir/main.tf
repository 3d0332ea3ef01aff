variable "v" { type = string }

resource "terraform_data" "owner" {
  input = "team-${var.v}"
}

resource "terraform_data" "quota" {
  input = 9223372036854775808
}
