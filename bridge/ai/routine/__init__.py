"""The commander's rules of thumb for each station. The other levels start from them."""
