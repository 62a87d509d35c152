module example.com/tools

go 1.20

require example.com/shop v0.0.0

replace example.com/shop => ../
