shade: beside the import
