echo " 1"
