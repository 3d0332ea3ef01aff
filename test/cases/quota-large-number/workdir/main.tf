variable "v" { type = string }

resource "terraform_data" "a" {
  input = 9223372036854775808 + var.v * 1000 + 0.1
}

resource "terraform_data" "b" {
  input = 1.1 / 3 * var.v
}

resource "terraform_data" "c" {
  input = 9223372036854775808
}
