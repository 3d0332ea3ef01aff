resource "aws_vpc" "marina" {
  cidr_block = "10.0.0.0/16"
}

resource "aws_subnet" "pontoon" {
  count      = 2
  vpc_id     = aws_vpc.marina.id
  cidr_block = cidrsubnet(aws_vpc.marina.cidr_block, 8, count.index)
}

resource "aws_route_table" "shore" {
  vpc_id = aws_vpc.marina.id
}

locals {
  tables = zipmap(aws_subnet.pontoon[*].id, [for subnet in aws_subnet.pontoon : aws_route_table.shore.id])
}

resource "aws_route_table_association" "pontoon" {
  for_each       = local.tables
  subnet_id      = each.key
  route_table_id = each.value
}
