"""network_robustness"""
