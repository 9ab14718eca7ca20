"""The image workloads on a GPU, against NPP, torch.compile and OpenCV's UMat."""
