# Calibration, which is no part of the default build.


rule calibration:
    input:
        step("papers.calibration.calibrate.calibrate", data("published", scope="papers"), paper=lambda w: w.study),
    output:
        tables("calibration"),
    resources:
        mem_mb=600,
        runtime=30,
    shell:
        STEP


rule calibrate:
    input:
        [tables("calibration", scope=paper) for paper in PAPERS],
