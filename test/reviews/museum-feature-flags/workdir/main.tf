variable "audio_guide" {
  type = bool
}

variable "night_tours" {
  type = bool
}

resource "terraform_data" "headsets" {
  count = var.audio_guide ? 1 : 0
  input = "headsets"
}

resource "terraform_data" "narration" {
  for_each = var.audio_guide ? toset(["de", "en"]) : toset([])
  input    = "narration-${each.key}"
}

resource "terraform_data" "prices" {
  input = { adult = var.audio_guide ? 14 : 12, child = 6 }
}

resource "terraform_data" "guards" {
  count = var.night_tours ? 3 : 2
  input = "shift-${count.index}"
}

resource "local_file" "home" {
  filename = "out/index.html"
  content  = templatefile("page.tftpl", { title = "Museum" })
}

resource "local_file" "shop" {
  filename = "out/shop.html"
  content  = templatefile("page.tftpl", { title = "Shop" })
}
