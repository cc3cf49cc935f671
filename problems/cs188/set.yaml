course: After UC Berkeley's CS 188, Fall 2023
title: Median nodes and games that are not zero-sum
