# Once the page has saved some files: seqknow run --configfile study.yaml --configfile with_data.yaml
study:
  data:
    files: data/subject_*.csv
    where: phase != 'practice'
