kineo_add_folders()
