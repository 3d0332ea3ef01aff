resource "terraform_data" "survey" {}

data "local_file" "plots" {
  filename   = "${path.module}/plots.tftpl"
  depends_on = [terraform_data.survey]
}

resource "terraform_data" "plot" {
  for_each = toset(compact(split("\n", data.local_file.plots.content)))
  input    = each.key
}
