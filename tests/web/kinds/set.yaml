title: Every kind of question
rules:
  file_name: "hw3_[a-z]+"
