name: The Bell of Marl
