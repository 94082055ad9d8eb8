# Further cases with lmerTest's answers: singular fits, and other forms of the formula. Usage: Rscript make_more.R
suppressMessages(library(lmerTest))
options(contrasts = c("contr.sum", "contr.poly"))
set.seed(2)

# Nobody's effect of kind differs from anyone else's.
d <- expand.grid(trial = 1:12, epoch = paste0("e", 1:3), id = sprintf("s%02d", 1:10))
d$kind <- ifelse(runif(nrow(d)) < 0.7, "regular", "irregular")
d$y <- round(6 + rnorm(10, 0, 0.12)[d$id] + 0.03 * (d$kind == "irregular") + rnorm(nrow(d), 0, 0.18), 5)
write.csv(d[c("id", "epoch", "kind", "y")], "singular.data.csv", row.names = FALSE, quote = FALSE)

cases <- rbind(
  c("singular", "singular", "y ~ epoch * kind + (1 + kind | id)"),
  c("singular_epochs", "singular", "y ~ epoch * kind + (1 + kind + epoch | id)"),
  c("maximal", "unequal_groups", "y ~ group * epoch * kind + (epoch * kind | id)"),
  c("uncorrelated", "covariates", "y ~ time * kind + (1 + time || id)"),
  c("nested", "slopes", "y ~ epoch / kind + (1 + kind | id)"),
  c("no_intercept", "slopes", "y ~ 0 + epoch + kind + (0 + kind | id)")
)
tight <- lmerControl(optimizer = "bobyqa", optCtrl = list(rhoend = 1e-10, maxfun = 1e5))
index <- tests <- fixed <- NULL
for (row in seq_len(nrow(cases))) {
  name <- cases[row, 1]; data <- cases[row, 2]; formula <- cases[row, 3]
  d <- read.csv(paste0(data, ".data.csv"), stringsAsFactors = TRUE)
  reml <- suppressMessages(lmer(formula, d, control = tight)); ml <- suppressMessages(lmer(formula, d, REML = FALSE, control = tight))
  a <- anova(reml, type = 3); b <- coef(summary(reml))
  tests <- rbind(tests, data.frame(name, term = rownames(a), F = a$`F value`, df1 = a$NumDF, df2 = a$DenDF, p = a$`Pr(>F)`))
  fixed <- rbind(fixed, data.frame(name, term = rownames(b), estimate = b[, 1], se = b[, 2], df = b[, 3], t = b[, 4]))
  index <- rbind(index, data.frame(name, data, formula, ml_log_likelihood = c(logLik(ml)), sigma = sigma(reml), singular = isSingular(reml)))
}
write.csv(index, "more.index.csv", row.names = FALSE)
write.csv(tests, "more.tests.csv", row.names = FALSE)
write.csv(fixed, "more.fixed.csv", row.names = FALSE)
writeLines(sapply(c("lme4", "lmerTest"), function(p) paste(p, packageVersion(p))), "more.versions.txt")
