"""Controls made from declared settings, and the parts that surround a view's plots."""
