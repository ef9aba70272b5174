# Copy to .gitlab-ci.yml in the class's template repository, and put the Linux wheel in .tools there.
# The checks appear in the merge request's test report.
# Students can read and change all that is in their repository, hidden checks too, so give the final marks yourself.
grade:
  # The image has Python and a C compiler. Install any other language under `script`.
  image: python:3.13
  script:
    - python -m pip install --no-index --find-links .tools scoresheet
    - scoresheet grade aqa . --sandbox off --format junit -o grade.xml
  artifacts:
    when: always
    reports:
      junit: grade.xml
