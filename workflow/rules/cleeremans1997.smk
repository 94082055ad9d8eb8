"""cleeremans1997"""
