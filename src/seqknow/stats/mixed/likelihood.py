"""The profiled deviance of a linear mixed model and its derivatives, from each person's cross-products.

A person's trials are y = Xβ + Zb + e. The noise e has the variance σ², and their random effects b have the covariance
σ²Γ, where Γ = ΛΛ'. So their trials have the covariance σ²(I + ZΓZ'), and W is the inverse of that bracket. Given Λ,
the best β and σ² have closed forms (Bates, Mächler, Bolker & Walker, 2015). The parameters θ are the free entries of
the lower triangle of Λ.

Shapes are given in people, the q random effects, the p fixed effects and the k parameters.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np


class CrossProducts(NamedTuple):
    """D is X with y as a last column."""

    zz: np.ndarray  # people x q x q
    zd: np.ndarray  # people x q x (p + 1)
    dd: np.ndarray  # (p + 1) x (p + 1), summed over the people
    trials: int


@dataclass(frozen=True, eq=False)
class Profile:
    """The model at one value of θ. Each quantity is computed when it is first needed."""

    data: CrossProducts
    free: tuple[np.ndarray, np.ndarray]  # the row and the column in Λ of each parameter
    reml: bool
    theta: np.ndarray

    @cached_property
    def factor(self) -> np.ndarray:
        """Λ, as q x q."""
        factor = np.zeros(self.data.zz.shape[1:])
        factor[self.free] = self.theta
        return factor

    @cached_property
    def weighted(self) -> CrossProducts:
        """Z'WZ, Z'WD and D'WD, by Woodbury's identity."""
        zz, zd, dd, trials = self.data
        shrunk = self.factor @ np.linalg.solve(self._inner, self.factor.T)
        shrunk_zd = shrunk @ zd
        explained = np.tensordot(zd, shrunk_zd, axes=([0, 1], [0, 1]))
        return CrossProducts(zz - zz @ shrunk @ zz, zd - zz @ shrunk_zd, dd - explained, trials)

    @cached_property
    def unscaled_covariance(self) -> np.ndarray:
        """That of β, over σ²."""
        return np.linalg.inv(self.weighted.dd[:-1, :-1])

    @cached_property
    def coefficients(self) -> np.ndarray:
        return self.unscaled_covariance @ self.weighted.dd[:-1, -1]

    @cached_property
    def residual_df(self) -> int:
        return self.data.trials - len(self.coefficients) if self.reml else self.data.trials

    @cached_property
    def variance(self) -> float:
        """σ²."""
        dd = self.weighted.dd
        return float(dd[-1, -1] - dd[:-1, -1] @ self.coefficients) / self.residual_df

    @cached_property
    def deviance(self) -> float:
        """Minus twice the log-likelihood, or the REML criterion."""
        log_determinant = np.linalg.slogdet(self._inner).logabsdet.sum()
        if self.reml:
            log_determinant += np.linalg.slogdet(self.weighted.dd[:-1, :-1]).logabsdet
        return float(log_determinant + self.residual_df * (1 + np.log(2 * np.pi * self.variance)))

    @cached_property
    def gradient(self) -> np.ndarray:
        """Of the deviance, as k."""
        return self._in_theta(self._gradient_in_gamma)

    @cached_property
    def hessian(self) -> np.ndarray:
        """Of the deviance, as k x k: its curvature in Γ along each two parameters, and that of Γ itself in θ."""
        zwz = self.weighted.zz
        # Where two parameters change Γ by E and by F, each person adds tr(A E Z'WZ F). A is their part of `partners`.
        partners = 2 * self._spread - zwz
        hessian = self._in_theta(self._sandwiches(zwz, partners) + self._sandwiches(partners, zwz))

        pull = self._in_theta(np.tensordot(self._zwx, self._residuals, axes=(0, 0)).swapaxes(0, 1)).T  # on X'W(y - Xβ)
        hessian -= 2 * pull @ self.unscaled_covariance @ pull.T / self.variance
        hessian -= self.residual_df * np.outer(self._log_variance_gradient, self._log_variance_gradient)
        if self.reml:
            # Each two parameters take tr(C L C M), with their `_information_losses` L and M and the covariance C of β.
            whitened = self._zwx @ np.linalg.cholesky(self.unscaled_covariance)
            half = self._sandwiches(whitened, whitened)
            losses = (half + half.swapaxes(1, 2)).reshape(len(half), -1)
            hessian -= losses @ losses.T

        rows, columns = self.free
        return hessian + 2 * self._gradient_in_gamma[np.ix_(rows, rows)] * np.equal.outer(columns, columns)

    def satterthwaite_df(self, weights: np.ndarray) -> np.ndarray:
        """For each row of weights on β, 2 / the variance of the logarithm of its estimated variance.

        That comes by the delta method from θ, whose covariance is twice the inverse of the Hessian, and from σ².
        """
        pulled = weights @ self.unscaled_covariance
        variances = (pulled * weights).sum(axis=1)
        changes = (pulled @ self._information_losses * pulled).sum(axis=2)  # k x rows
        gradients = changes / np.where(variances > 0, variances, np.nan) + self._log_variance_gradient[:, None]
        return 1 / ((self.inverse_hessian @ gradients * gradients).sum(axis=0) + 1 / self.residual_df)

    @cached_property
    def inverse_hessian(self) -> np.ndarray:
        """Over the directions in which the deviance curves upwards. In a singular fit some leave Γ as it is."""
        curvatures, directions = np.linalg.eigh(self.hessian)
        is_curved = curvatures > 1e-9 * np.abs(curvatures).max()
        return directions[:, is_curved] / curvatures[is_curved] @ directions[:, is_curved].T

    @cached_property
    def _inner(self) -> np.ndarray:
        """I + Λ'Z'ZΛ, as people x q x q. It has the determinant of I + ZΓZ'."""
        return np.eye(len(self.factor)) + self.factor.T @ self.data.zz @ self.factor

    @cached_property
    def _zwx(self) -> np.ndarray:
        return self.weighted.zd[:, :, :-1]

    @cached_property
    def _residuals(self) -> np.ndarray:
        """Z'W(y - Xβ), as people x q."""
        return self.weighted.zd[:, :, -1] - self._zwx @ self.coefficients

    @cached_property
    def _spread(self) -> np.ndarray:
        """What Z'WZ expects, as people x q x q: the squared residuals, and under REML what β took from them."""
        spread = self._residuals[:, :, None] * self._residuals[:, None, :] / self.variance
        if self.reml:
            spread += self._zwx @ self.unscaled_covariance @ self._zwx.transpose(0, 2, 1)
        return spread

    @cached_property
    def _gradient_in_gamma(self) -> np.ndarray:
        return (self.weighted.zz - self._spread).sum(axis=0)

    @cached_property
    def _log_variance_gradient(self) -> np.ndarray:
        """Of log σ², as k."""
        squares = self._residuals.T @ self._residuals
        return -self._in_theta(squares) / (self.residual_df * self.variance)

    @cached_property
    def _information_losses(self) -> np.ndarray:
        """How X'WX falls with each parameter, as k x p x p."""
        half = self._sandwiches(self._zwx, self._zwx)
        return half + half.swapaxes(1, 2)

    def _in_theta(self, in_gamma: np.ndarray) -> np.ndarray:
        """The chain rule: derivatives in Γ, as ... x q x q, become those in θ, as ... x k."""
        rows, columns = self.free
        symmetric = in_gamma + in_gamma.swapaxes(-1, -2)
        return (symmetric @ self.factor)[..., rows, columns]

    def _sandwiches(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        """For each parameter, left'H right summed over the people. Both are people x q x any number.

        A parameter changes Γ by H + H', where H is zero but for the parameter's row, which holds its column of Λ.
        """
        by_row = np.ascontiguousarray(left.transpose(1, 2, 0))  # q x any x people
        by_column = np.tensordot(self.factor, right, axes=(0, 1))  # q x people x any
        return np.array([by_row[row] @ by_column[column] for row, column in zip(*self.free, strict=True)])
