# A short paper written for Proctor's demo. Its questions and figures are from no real exam.
granted:
  英语: { 听力: 6 }
