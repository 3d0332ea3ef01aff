locals {
  previous = concat(["start"], terraform_data.stage[*].id)
}

resource "terraform_data" "stage" {
  count = 3
  input = local.previous[count.index]
}
