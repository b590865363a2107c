"""Sentences and trees that the editor's tests share."""

SCAN = "I ran the scan on Monday."
SCAN_TREE = (
    "(S (NP (PRP I)) (VP (VBD ran) (NP (DT the) (NN scan) (PP (IN on) (NP (NNP Monday))))) (. .))"
)
MENDED_TREE = (
    "(S (NP-SBJ (PRP I)) (VP (VBD ran) (NP (DT the) (NN scan)) (PP (IN on) (NN Monday))) (. .))"
)
NOISY = "i open the the fire wall w/ contol panel"
NOISY_TREE = (
    "(S (NP (PRP i)) (VP (VBD open) (NP (DT the) (DT the) (NML (JJ fire)) (NN wall))"
    " (PP (IN w/) (NP (NN contol) (NN panel)))))"
)
CORRECTED = "I opened the firewall with the control panel."
MARKED_TREE = (
    "(S (NP (PRP_C i=I)) (VP (VBD_W open=opened)"
    " (NP (DT the) (DT_X the) (NN_B fire=firewall) (NN_B wall))"
    " (PP (IN_I w/=with) (NP (DT_D the) (NN_S contol=control) (NN panel)))) (._D .))"
)
