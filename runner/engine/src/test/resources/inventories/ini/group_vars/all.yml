site: from-folder
