variable "singers" {
  default = { ann = "alto", cat = "soprano" }
}

resource "local_file" "card" {
  for_each = var.singers
  filename = "out/${each.key}.card"
  content = each.value
}

resource "local_file" "index" {
  filename = "out/index.txt"
  content = join("\n", [for f in local_file.card : f.filename])
}

resource "terraform_data" "voices" {
  input = { for k, f in local_file.card : k => f.content }
}

resource "terraform_data" "size" {
  input = length(local_file.card)
}

resource "terraform_data" "sum" {
  triggers_replace = sha1(jsonencode([for f in local_file.card : f.content]))
}

module "part" {
  source = "./part"
  for_each = toset(["hymn", "canon"])
  name = each.key
}

resource "terraform_data" "folder" {
  input = [for m in module.part : m.path]
}

resource "terraform_data" "pages" {
  input = "pages: ${length(module.part)}"
}

resource "terraform_data" "organ" {
  count = 0
  input = "pipes"
}

resource "terraform_data" "music" {
  input = try(terraform_data.organ[0].input, "none")
}

resource "terraform_data" "chair" {
  count = 3
  input = "c${count.index}"
}

resource "terraform_data" "chairs" {
  input = length(terraform_data.chair)
}

